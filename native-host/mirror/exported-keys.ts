// A key that has been exported goes on naming its work, so the library has to hear of each export. `argus export` may run
// with no browser, so it leaves a note, which the host passes on now or at its next start.
import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import { type Source, unexportedCiteKeys } from '@/lib/model/source';
import { namesIn, PRIVATE_FOLDER, readRecord, writeRecord } from '../system/files';
import { HOME } from '../system/home';

export function noteExportedKeys(libraryId: string, sources: Source[]): void {
  const keys = unexportedCiteKeys(sources);
  try {
    if (keys.length > 0) writeRecord(join(HOME.exportedKeys, `${libraryId}.${randomUUID()}.json`), keys);
  } catch {
    // A home that is full or read-only is when an export is needed most.
  }
}

/** Passes on the notes for a library, from now on. */
export function relayExportedKeys(libraryId: string, tell: (keys: string[]) => Promise<unknown>): () => void {
  const inTurn = pLimit(1);
  async function passOn(): Promise<void> {
    for (const name of namesIn(HOME.exportedKeys)) {
      if (!name.startsWith(`${libraryId}.`) || !name.endsWith('.json')) continue;
      const path = join(HOME.exportedKeys, name);
      await tell(readRecord(path, z.array(z.string())) ?? []);
      rmSync(path, { force: true });
    }
  }
  const look = (): void => void inTurn(passOn).catch(console.error);
  look();
  try {
    mkdirSync(HOME.exportedKeys, PRIVATE_FOLDER);
    const watcher = watch(HOME.exportedKeys, { persistent: false }, look).on('error', console.error);
    return () => watcher.close();
  } catch {
    // The host reports a home that it cannot write to.
    return () => undefined;
  }
}
