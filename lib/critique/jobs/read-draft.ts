import type { Remote } from 'comlink';
import { callOnce } from '@/lib/browser/worker-calls';
import type { Draft } from '../draft/draft';
import type { OpenedDraft } from '../store/draft';
import type { DraftReading } from './read-draft.worker';

const start = (): Worker => new Worker(new URL('./read-draft.worker.ts', import.meta.url), { type: 'module' });

export const openDraftFile = (file: File, signal: AbortSignal): Promise<OpenedDraft> =>
  callOnce(start, async (worker: Remote<DraftReading>) => worker.openFile(file), signal);

export const readDraftText = (text: string, signal: AbortSignal): Promise<Draft> =>
  callOnce(start, (worker: Remote<DraftReading>) => worker.draftOfText(text), signal);
