import { lstat, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { FILE_CALLS, FilesAt } from '@/lib/protocol/file-calls';
import type { Handlers } from '@/lib/protocol/link';
import { COMPUTER_ID } from '@/lib/sync/folder';
import { Refusal } from '@/lib/text/refusal';
import { unwritableProblem } from '../mirror/disk-problem';
import type { Mirror } from '../mirror/mirror';
import type { WatchedFolder } from '../sync/watched-folder';
import { PRIVATE_FOLDER } from '../system/files';
import type { Problems } from '../system/problems';
import { FileFolders, type FilePlace } from './file-folders';

const LIBRARY_ID = /^library_[\w-]+$/;

/** A file that cannot be written is a problem of the mirror's, until one has been. */
function placeInMirror(path: string, problems: Problems): FilePlace {
  return {
    path,
    async use(verb, work) {
      if (verb === 'read') return work();
      try {
        const result = await work();
        problems.report('kept files');
        return result;
      } catch (error) {
        if (!(error instanceof Refusal)) problems.report('kept files', unwritableProblem(path, error));
        throw error;
      }
    },
    async folderOf(...names) {
      const found = await lstat(join(path, ...names)).catch(() => undefined);
      return found?.isDirectory() ? join(path, ...names) : undefined;
    },
    async makeFolderOf(...names) {
      await mkdir(join(path, ...names), PRIVATE_FOLDER);
      return join(path, ...names);
    },
  };
}

/** The kept files of the mirror and of the synced folder, which are laid out alike. */
export function answerFiles(mirror: Mirror, synced: WatchedFolder, problems: Problems): Handlers<typeof FILE_CALLS> {
  const mirrored = new FileFolders(placeInMirror(mirror.folder, problems), LIBRARY_ID);
  let shared: FileFolders | undefined;

  function foldersAt({ syncFolder, ownerId }: FilesAt): FileFolders {
    if (syncFolder === undefined) {
      if (!mirror.mayWriteTo(ownerId)) throw new Refusal('Open a library before asking for its kept files');
      return mirrored;
    }
    const place = synced.placeOfKeptFiles(syncFolder);
    if (shared?.place !== place) shared = new FileFolders(place, COMPUTER_ID);
    return shared;
  }

  return {
    listFiles: ({ at }) => foldersAt(at).list(at.ownerId),
    readFilePart: async ({ at, offset, ...file }) => (await foldersAt(at).readPart(file, offset))?.toString('base64'),
    writeFilePart: async ({ at, offset, base64, ...file }) => ({
      isDamaged: !(await foldersAt(at).writePart(at.ownerId, file, offset, Buffer.from(base64, 'base64'))),
    }),
    deleteFiles: ({ at, hashes }) => foldersAt(at).delete(at.ownerId, hashes),
  };
}
