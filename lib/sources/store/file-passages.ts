import { addPassages, ensureFiled } from '@/lib/filing/store/passages';
import type { PassageText } from '@/lib/model/passage';
import type { SourceMetadata } from '@/lib/model/source';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import { commit } from '@/lib/store/commit';
import { passagesOf } from './filed-sources';
import { ensureSource } from './sources';

export interface FileDestination {
  themeId: string;
  /** The commits of one import share this, and are one step of Undo. */
  groupId: string;
}

const keyOf = ({ order, text }: PassageText): string => `${order} ${text}`;

/**
 * Files those of a file's passages, all of one kind, that the theme lacks, and gives how many. So a second import adds
 * nothing, and finishes one that was cut off. It commits in small batches, so a key press never waits.
 */
export async function filePassages(
  metadata: SourceMetadata,
  texts: PassageText[],
  to: FileDestination,
): Promise<number> {
  const label = 'Import files';
  const { result: filed } = await commit(
    { label, run: async (changes) => ensureFiled(changes, (await ensureSource(changes, metadata)).id, to.themeId) },
    to.groupId,
  );
  const batches = inBatches(texts, (batch) => ({
    async run(changes) {
      const { kind, order } = batch[0] as PassageText;
      const range = { from: order, below: order + batch.length };
      const held = new Set((await passagesOf(filed.id, kind, range, changes.tables)).map(keyOf));
      const lacking = batch.filter((passage) => !held.has(keyOf(passage)));
      await addPassages(changes, filed.id, lacking);
      return lacking.length;
    },
  }));
  const { results } = await commitInBatches(batches, { label, groupId: to.groupId });
  return results.reduce((sum, added) => sum + added, 0);
}
