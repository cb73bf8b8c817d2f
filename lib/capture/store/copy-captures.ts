import { ensurePlace } from '@/lib/filing/store/places';
import type { Capture } from '@/lib/model/capture';
import { filedUnder } from '@/lib/model/filing';
import { newCaptureId, newId } from '@/lib/model/ids';
import { type AnyRow, referentsOf, referrersOf } from '@/lib/model/rules';
import type { Rows, TableName } from '@/lib/model/tables';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { anyTable } from '@/lib/store/database';
import { idsReferringTo } from '@/lib/store/references';
import { counted } from '@/lib/text/excerpt';

/** What belongs to a capture wherever it is filed. A connection is copied where both its ends are. */
const COPIED_ALONG: TableName[] = ['privateNotes', 'images', 'connections'];

/** `copyIds` has every capture copied so far, so a connection goes along with whichever of its ends is the later. */
async function copyAlong(
  changes: Changes,
  table: TableName,
  ids: string[],
  copyIds: Map<string, string>,
): Promise<void> {
  const referrers = referrersOf('captures').filter((referrer) => referrer.table === table);
  const found = await Promise.all(referrers.map((referrer) => idsReferringTo(changes.tables, referrer, ids)));
  const rows = (await anyTable(changes.tables, table).bulkGet([...new Set(found.flat())])) as AnyRow[];
  const copies = rows
    .filter((row) => referentsOf(table, row).every(({ id }) => copyIds.has(id)))
    .map((row) => ({
      ...row,
      ...Object.fromEntries(referrers.map(({ field }) => [field, copyIds.get(String(row[field]))])),
      id: newId(row.id.split('_')[0] ?? table),
    }));
  await changes.putAll(table, copies as Rows[TableName][]);
}

async function isCopied({ tables }: Changes, capture: Capture, sessionId: string): Promise<boolean> {
  const sameTime = await tables.captures.where({ sessionId, createdAt: capture.createdAt }).toArray();
  return sameTime.some(({ text }) => text === capture.text);
}

/** Copies keep their theme and subtopic by name. Gives how many the session did not have yet. */
export async function copyCaptures(ids: string[], sessionId: string): Promise<{ copied: number; groupId?: string }> {
  const copyIds = new Map<string, string>();
  const copying = (batch: string[]): Command => ({
    async run(changes) {
      const places = new Map<string, ReturnType<typeof filedUnder>>();
      const copies = new Map<string, Capture>();
      for (const capture of await changes.tables.captures.bulkGet(batch)) {
        if (!capture || (await isCopied(changes, capture, sessionId))) continue;
        let place = places.get(capture.subtopicId);
        if (!place) {
          const theme = (await changes.require('themes', capture.themeId)).name;
          const subtopic = (await changes.require('subtopics', capture.subtopicId)).name;
          place = filedUnder(await ensurePlace(changes, sessionId, { theme, subtopic }));
          places.set(capture.subtopicId, place);
        }
        copies.set(capture.id, { ...capture, ...place, id: newCaptureId(capture.createdAt), importedId: undefined });
      }
      await changes.putAll('captures', [...copies.values()]);
      for (const [id, copy] of copies) copyIds.set(id, copy.id);
      for (const table of COPIED_ALONG) await copyAlong(changes, table, [...copies.keys()], copyIds);
    },
  });
  const label = `Copy ${counted(ids.length, 'capture')}`;
  const { groupId } = await commitInBatches(inBatches(ids, copying), { label, allOrNothing: true });
  return { copied: copyIds.size, groupId };
}
