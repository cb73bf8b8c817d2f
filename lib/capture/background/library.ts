import { editBoardFromRows } from '@/lib/argument/store/board';
import { answerScreens } from '@/lib/browser/listen';
import { effectiveConfig } from '@/lib/browser/settings';
import { seedLibrary } from '@/lib/filing/store/sessions';
import { watchForAbandoned } from '@/lib/store/batches';
import { commit, onCommit } from '@/lib/store/commit';
import { finishUpgrade } from '@/lib/store/upgrade';
import { version } from '@/package.json';
import { setPrivateNote } from '../store/notes';
import { enqueue } from './queue';

const listeners = new Set<() => void>();

/** Hears of every commit, whether the worker or one of the extension's pages made it. */
export function onLibraryChange(listener: () => void): void {
  listeners.add(listener);
}

/** It goes through the queue, so the first press of a new library finds a session. */
export function seed(): Promise<unknown> {
  return enqueue(async () => commit(seedLibrary(await effectiveConfig.get())));
}

export function openLibrary(): void {
  const libraryChanged = (): void => {
    for (const listener of listeners) listener();
  };
  onCommit(libraryChanged);
  answerScreens({
    libraryChanged() {
      libraryChanged();
      return { version };
    },
    async savePrivateNote({ id, subject, text, base, groupId }) {
      return (await commit(setPrivateNote(id, subject, text, base), groupId)).result;
    },
    async saveLastWords({ sessionId, seen, ...edit }) {
      await commit(editBoardFromRows(sessionId, edit, seen));
    },
  });
  void seed();
  finishUpgrade().catch(console.error);
  watchForAbandoned(console.error);
}
