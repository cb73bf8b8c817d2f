import type { CritiqueRequest } from '@/lib/browser/critique-calls';
import { withHiddenPage } from '@/lib/browser/hidden-page';
import { sendMessage } from '@/lib/browser/messages';
import type { CritiqueResult } from '@/lib/model/critique/critique';
import type { PageReading } from '@/lib/model/critique/reading';

/** For the worker, which would otherwise load the models' code at every start. */
export function critiqueInHiddenPage(request: CritiqueRequest): Promise<CritiqueResult> {
  return withHiddenPage(() => sendMessage('runCritique', request));
}

/** For the worker, which cannot start the Worker that checks. */
export function checkQuotationsInHiddenPage(pageKey: string, reading: PageReading): Promise<void> {
  return withHiddenPage(() => sendMessage('checkChatQuotations', { pageKey, reading }));
}
