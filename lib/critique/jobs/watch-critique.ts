import { requireService } from '@/lib/ai/store/saved-service';
import type { CritiqueRequest } from '@/lib/browser/critique-calls';
import type { CritiqueResult } from '@/lib/model/critique/critique';
import { finder } from '@/lib/search/jobs/finder-client';
import { runCritique } from './run-critique';

export async function critiqueForWatch(request: CritiqueRequest): Promise<CritiqueResult> {
  return runCritique({ service: await requireService(), finder }, request, 'light');
}
