import { type Copy, textId } from '@/lib/model/copy';
import { now } from '@/lib/model/time';
import { parseWholeText, type WholeText, writeWholeText } from '@/lib/model/whole-text';
import { type Command, commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { checkedFiles, inParts, readFile, storeFile } from '@/lib/store/kept-files';
import { everyRow } from '@/lib/store/queries/every-row';
import { keysOf } from '@/lib/text/search/words';
import { fingerprintOf } from '../document-file';

/** Gives a copy its words. It is no step of Undo. `problem` says why there are none, or why some are lacking. */
export async function keepText(copy: Pick<Copy, 'id'>, whole: WholeText, problem?: string): Promise<void> {
  const bytes = writeWholeText(whole, copy.id);
  const file = { hash: await fingerprintOf(bytes), size: bytes.length };
  const row = { ...file, id: textId(file), copyId: copy.id, words: keysOf(whole.text).length, problem };
  const command: Command = {
    async run(changes) {
      const { copies, texts } = changes.tables;
      if ((await copies.get(copy.id)) && !(await texts.get(row.id)))
        await changes.put('texts', { ...row, createdAt: now() });
    },
  };
  await commit(command);
  await storeFile(file.hash, inParts(new Blob([bytes])));
}

/** Nothing until its text has been read, and has arrived. */
export async function readTextOfCopy({ id }: Pick<Copy, 'id'>): Promise<WholeText | undefined> {
  for (const { hash } of await database.texts.where({ copyId: id }).toArray()) {
    const file = await readFile(hash);
    if (file) return parseWholeText(await file.text());
  }
  return undefined;
}

/** After so many tries, the user is told. The fault may be the browser's and pass, so the tries go on. */
export const TRIES_IN_SILENCE = 3;
export const HAS_FAILED =
  'Reading its text has failed so far, so the file may be damaged. It is tried again now and then.';

/** Minutes from each try to the next. */
const PAUSES = [0, 1, 10, 60, 24 * 60, 7 * 24 * 60];

export async function countTries(copyId: string, count: number): Promise<void> {
  await database.textTries.put({ copyId, count, at: Date.now() });
}

export type UnreadCopy = Copy & { tries: number; dueAt: number };

/** The copies whose file is here and whose text is not: those whose try is due soonest, and of them the newest, first. */
export async function unreadCopies(): Promise<UnreadCopy[]> {
  const [copies, texts, here, tried] = await Promise.all([
    everyRow('copies'),
    everyRow('texts'),
    checkedFiles(),
    database.textTries.toArray(),
  ]);
  const read = new Set(
    texts.filter(({ hash, problem }) => here.has(hash) && problem !== HAS_FAILED).map(({ copyId }) => copyId),
  );
  const unread = copies.filter(({ id, hash }) => here.has(hash) && !read.has(id));
  const [unreadIds, counts] = [new Set(unread.map(({ id }) => id)), new Map(tried.map((row) => [row.copyId, row]))];
  const settled = [...counts.keys()].filter((id) => !unreadIds.has(id));
  if (settled.length > 0) await database.textTries.bulkDelete(settled);
  return unread
    .map((copy) => {
      const { count = 0, at = 0 } = counts.get(copy.id) ?? {};
      return { ...copy, tries: count, dueAt: at + (PAUSES[Math.min(count, PAUSES.length - 1)] as number) * 60_000 };
    })
    .sort((a, b) => a.dueAt - b.dueAt || b.createdAt.localeCompare(a.createdAt));
}
