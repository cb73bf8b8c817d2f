import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { refuseIfTooLarge } from '@/lib/exchange/read/limits';
import { chooseSession } from '@/lib/model/filing';
import type { SessionContents } from '@/lib/model/session-contents';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { damageProblem } from '../mirror/disk-problem';
import { MirroredLibraries } from '../mirror/libraries';
import type { LibraryLog } from '../mirror/library-log';
import { readPosition, SessionReader, sessionsOf } from '../mirror/session-reader';
import { addStandIns } from '../mirror/stand-ins';
import { mirrorFolderOf, readConfigFile } from '../system/config-file';
import { errorCode } from '../system/files';
import { say } from './command';

const LINES_SHOWN = 20;

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file',
  EISDIR: 'It is a folder',
  EACCES: 'You may not read it',
};

export const cannotRead = (path: string, error: unknown): Refusal =>
  new Refusal(`Cannot read ${path}. ${CAUSES[errorCode(error) ?? ''] ?? messageOf(error)}`);

function sayFirst(label: string, lines: string[] = []): void {
  for (const line of lines.slice(0, LINES_SHOWN)) say(`${label}: ${line}`);
  if (lines.length > LINES_SHOWN) say(`${label}: ${lines.length - LINES_SHOWN} more`);
}

export async function readFromFile(path: string): Promise<SessionContents> {
  try {
    const { size, mtime } = await stat(path);
    refuseIfTooLarge(size);
    // The parsers load only here, so that `argus press` starts without them.
    const { readImport } = await import('@/lib/exchange/read/read-file');
    const file = { name: basename(path), modifiedAt: mtime.toISOString() };
    const { contents, skipped, warnings } = await readImport(await readFile(path), file);
    sayFirst('Skipped', skipped);
    sayFirst('Warning', warnings);
    return contents;
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/** By default, the one that was written last. */
export async function openMirroredLibrary(
  chosenId: string | undefined,
): Promise<{ libraryId: string; log: LibraryLog }> {
  const folder = mirrorFolderOf(readConfigFile());
  const mirrored = new MirroredLibraries(folder);
  const libraryId = chosenId ?? mirrored.libraries()[0]?.libraryId;
  if (libraryId === undefined) {
    throw new Refusal(
      `There is no library in ${folder} yet. Run "argus install" and open the browser, or give --from FILE`,
    );
  }
  const log = await mirrored.open(libraryId);
  const problem = log.state.damage && damageProblem(log.path, log.state.damage);
  if (problem) say(`${problem.message} ${problem.remedy}`);
  addStandIns(log);
  return { libraryId, log };
}

/** By default, the active session of the library that was written last. */
export async function readFromMirror(choice: {
  library?: string;
  session?: string;
}): Promise<{ contents: SessionContents; libraryId: string; log: LibraryLog }> {
  const { libraryId, log } = await openMirroredLibrary(choice.library);
  const sessionId =
    choice.session === undefined ? readPosition(log)?.sessionId : chooseSession(sessionsOf(log), choice.session).id;
  const reader = new SessionReader(log, sessionId ?? '');
  if (!reader.exists) throw new Refusal(`The library ${libraryId} has no active session. Choose one with --session`);
  return { contents: reader.contents(), libraryId, log };
}
