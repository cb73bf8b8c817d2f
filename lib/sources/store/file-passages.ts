import { addPassages, ensureFiled } from '@/lib/filing/store/passages';
import { type PassageText, shiftPast } from '@/lib/model/passage';
import type { SourceMetadata } from '@/lib/model/source';
import { inBatches } from '@/lib/store/batches';
import { type Command, commit } from '@/lib/store/commit';
import { passagesOf } from './filed-sources';
import { ensureSource, findSource } from './sources';

/**
 * What a theme lacks of a file. A passage is known by its words and not by its order, which changes when two sources
 * are merged, so a second import adds nothing then either.
 */
export async function lackingOfFile(
  metadata: SourceMetadata,
  chunks: PassageText[],
  themeId: string,
): Promise<{ chunks: PassageText[]; summary: boolean }> {
  // A source is identified inside a command. This one writes nothing.
  const { result: filed } = await commit({
    async run(changes) {
      const sourceId = (await findSource(changes, metadata))?.id ?? '';
      return (await changes.tables.filedSources.where({ sourceId }).toArray()).find((each) => each.themeId === themeId);
    },
  });
  if (!filed) return { chunks, summary: true };
  const held = new Set((await passagesOf(filed.id, 'chunk')).map(({ text }) => text));
  const [summary] = await passagesOf(filed.id, 'summary', { limit: 1 });
  return { chunks: chunks.filter(({ text }) => !held.has(text)), summary: !summary };
}

/** The commands that file a source in a theme, with these passages of one kind, in their order. */
export function filePassages(metadata: SourceMetadata, texts: PassageText[], themeId: string): Command[] {
  let place: { filedId: string; shift: number } | undefined;
  return inBatches(texts, (batch) => ({
    async run(changes) {
      if (!place) {
        const { id } = await ensureFiled(changes, (await ensureSource(changes, metadata)).id, themeId);
        const held = await passagesOf(id, (batch[0] as PassageText).kind, {}, changes.tables);
        place = { filedId: id, shift: shiftPast(held, batch) };
      }
      const { filedId, shift } = place;
      await addPassages(
        changes,
        filedId,
        batch.map((passage) => ({ ...passage, order: passage.order + shift })),
      );
    },
  }));
}
