import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeDraft, MAX_DRAFT_BYTES } from '@/lib/critique/draft/draft-file';
import { originalsOf } from '@/lib/critique/draft/originals';
import type { Rows } from '@/lib/model/tables';
import type { Original } from '@/lib/text/quotations/judge';
import { Refusal } from '@/lib/text/refusal';
import { sessionsOf } from '../mirror/session-reader';
import { cannotRead, chooseSession, openMirroredLibrary, readFromFile } from './read-session';

export async function readDraft(path: string): Promise<string> {
  try {
    return decodeDraft(await buffer(path === '-' ? process.stdin : createReadStream(path, { end: MAX_DRAFT_BYTES })));
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/** By default, of every session of the library that was written last. */
export async function readOriginals(choice: {
  from?: string;
  library?: string;
  session?: string;
}): Promise<Original[]> {
  const { from, library, session } = choice;
  if (from !== undefined) {
    if (library || session) throw new Refusal('--from reads a file, so it takes neither --library nor --session');
    const { captures, claims, sources } = await readFromFile(from);
    return originalsOf(captures, [], claims, sources);
  }
  const { log } = await openMirroredLibrary(library);
  const sessionId = session === undefined ? undefined : chooseSession(sessionsOf(log), session).id;
  const rowsOf = <T extends 'captures' | 'passages' | 'claims'>(table: T): Rows[T][] =>
    (sessionId ? log.index.inSession(table, sessionId) : log.index.live(table)).map(
      (entry) => log.read(entry).row as Rows[T],
    );
  const sources = log.index.live('sources').map((entry) => log.read(entry).row as Rows['sources']);
  return originalsOf(rowsOf('captures'), rowsOf('passages'), rowsOf('claims'), sources);
}
