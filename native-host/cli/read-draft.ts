import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Draft } from '@/lib/critique/draft/draft';
import { MAX_DRAFT_BYTES, readDraftFile } from '@/lib/critique/draft/files/draft-file';
import { type CheckedLibrary, savedInCapture, savedInClaim } from '@/lib/critique/draft/originals';
import { chooseSession } from '@/lib/model/filing';
import { Refusal } from '@/lib/text/refusal';
import { MirroredTexts, rowsAt } from '../mirror/mirrored-texts';
import type { Entry } from '../mirror/row-index';
import { sessionsOf } from '../mirror/session-reader';
import { say } from './command';
import { cannotRead, openMirroredLibrary, readFromFile } from './read-session';

export async function readDraft(path: string): Promise<Draft> {
  try {
    const bytes = await buffer(path === '-' ? process.stdin : createReadStream(path, { end: MAX_DRAFT_BYTES }));
    return await readDraftFile(bytes, basename(path));
  } catch (error) {
    throw cannotRead(path, error);
  }
}

function sayProgress(done: number): void {
  if (done < 1) say(`Indexing the kept texts, which is done once: ${Math.floor(done * 100)}%`);
}

/** By default, every session of the library that was written last. A session has the texts of the sources that it uses. */
export async function readCheckedLibrary(choice: {
  from?: string;
  library?: string;
  session?: string;
}): Promise<CheckedLibrary> {
  const { from, library, session } = choice;
  if (from !== undefined) {
    if (library || session) throw new Refusal('--from reads a file, so it takes neither --library nor --session');
    const { captures, claims, sources } = await readFromFile(from);
    return { saved: [...captures.flatMap(savedInCapture), ...claims.flatMap(savedInClaim)], sources };
  }
  const { log } = await openMirroredLibrary(library);
  const sessionId = session === undefined ? undefined : chooseSession(sessionsOf(log), session).id;
  const entriesOf = (table: 'captures' | 'claims' | 'filedSources'): Entry[] =>
    sessionId ? log.index.inSession(table, sessionId) : log.index.live(table);
  const saved = [
    // One at a time, so that their anchors and contexts are let go.
    ...entriesOf('captures').flatMap((entry) => rowsAt(log, 'captures', [entry]).flatMap(savedInCapture)),
    ...rowsAt(log, 'claims', entriesOf('claims')).flatMap(savedInClaim),
  ];
  const users = (['captures', 'claims', 'filedSources'] as const).flatMap(entriesOf);
  const used = sessionId && new Set(users.flatMap(({ refersTo }) => refersTo));
  const texts = new MirroredTexts(log);
  await texts.library.open(texts.list());
  await texts.complete(sayProgress);
  return {
    saved,
    sources: rowsAt(log, 'sources'),
    texts: texts.library,
    includes: (text) => !used || (text.sessionId ? text.sessionId === sessionId : used.has(text.sourceId)),
  };
}
