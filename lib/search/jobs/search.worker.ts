import { expose } from 'comlink';
import pLimit from 'p-limit';
import { currentRevision } from '@/lib/store/change-feed';
import { anyFileChange, restMsFor } from '@/lib/store/kept-files';
import { watch } from '@/lib/store/watch';
import { messageOf } from '@/lib/text/refusal';
import type { FoundWords } from '../found-words';
import { type FoundAll, LibrarySearch, type SearchOfAll } from '../store/library-search';

export interface IndexState {
  /** Whether every session and every text has been read. */
  isComplete: boolean;
  problem?: string;
}

/** Each report has the page search again, so a long read reports only this often. */
const REPORT_EVERY_MS = 500;

const library = new LibrarySearch();
const { rows, texts } = library;
let onState: (state: IndexState) => void;
const fail = (error: unknown): void => onState({ isComplete: false, problem: messageOf(error) });
const isRead = { rows: false, texts: false };
let reportedAt = performance.now();
/** A search waits for the stored index, which is soon there, and for nothing that has to be built. */
let opening: Promise<unknown> | undefined;

function report(): void {
  reportedAt = performance.now();
  onState({ isComplete: isRead.rows && isRead.texts });
}

function reportProgress(): void {
  if (performance.now() - reportedAt > REPORT_EVERY_MS) report();
}

async function catchUpRows(): Promise<void> {
  let hasNews = !isRead.rows;
  await rows.catchUp(() => {
    hasNews = true;
    if (!isRead.rows) reportProgress();
  });
  isRead.rows = true;
  if (hasNews) report();
  // With no room to save it, the index still works, and is only built again at the next start.
  if (rows.isSaveDue) await rows.save().catch(() => undefined);
}

let restedAt = 0;

async function catchUpTexts(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, Math.max(0, restedAt - Date.now())));
  const hasNews = await texts.complete((done) => {
    isRead.texts &&= done === 1;
    reportProgress();
  });
  isRead.texts = true;
  if (hasNews) restedAt = Date.now() + restMsFor(texts.library.listed.size);
  if (hasNews) report();
}

/** Each has a queue of its own, so that a new capture is found while many texts are being indexed. */
const turns = { rows: pLimit(1), texts: pLimit(1) };

function catchUp(): void {
  if (turns.rows.pendingCount === 0) turns.rows(catchUpRows).catch(fail);
  if (turns.texts.pendingCount === 0) turns.texts(catchUpTexts).catch(fail);
}

const calls = {
  /** Opens the index and keeps it in step. The call stays open, so that the page hears if the Worker crashes. */
  follow(listener: typeof onState): Promise<never> {
    onState = listener;
    opening = Promise.all([turns.rows(() => rows.open()), turns.texts(() => texts.open())]).catch(fail);
    // A text's file can arrive long after its row.
    void opening.then(() => watch(() => Promise.all([currentRevision(), anyFileChange()]), catchUp, fail));
    return new Promise(() => undefined);
  },
  async search(search: SearchOfAll): Promise<FoundAll> {
    await opening;
    return library.search(search);
  },
  async sourcesFor(text: string): Promise<string[]> {
    await opening;
    return library.sourcesFor(text);
  },
  async evidenceFor(claimId: string, limit: number): Promise<FoundWords[]> {
    await Promise.all([turns.rows(catchUpRows), turns.texts(catchUpTexts)]);
    return library.evidenceFor(claimId, limit);
  },
  rebuild(): void {
    isRead.rows = isRead.texts = false;
    report();
    turns.rows(() => rows.rebuild().then(catchUpRows)).catch(fail);
    turns.texts(() => texts.rebuild().then(catchUpTexts)).catch(fail);
  },
};
export type SearchCalls = typeof calls;
expose(calls);
