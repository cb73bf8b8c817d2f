import { ensurePlace } from '@/lib/filing/store/places';
import type { Capture } from '@/lib/model/capture';
import { filedUnder } from '@/lib/model/filing';
import { newCaptureId, newId } from '@/lib/model/ids';
import { type Rows, referentsOf, referrersOf, type TableName } from '@/lib/model/tables';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { tableOf } from '@/lib/store/database';
import { counted } from '@/lib/text/excerpt';

/** What belongs to a capture wherever it is filed. A connection is copied where both its ends are. */
const COPIED_ALONG: TableName[] = ['privateNotes', 'images', 'connections'];

async function copyAlong(
  changes: Changes,
  table: TableName,
  copyIds: Map<string, string>,
  sessionId: string,
): Promise<void> {
  const fields = referrersOf('captures').flatMap((referrer) => (referrer.table === table ? referrer.field : []));
  const index = tableOf(changes.tables, table).where(fields[0] ?? '');
  const rows = (await Promise.all([...copyIds.keys()].map((id) => index.equals(id).toArray()))).flat();
  const copies = rows
    .filter((row) => referentsOf(table, row).every(({ id }) => copyIds.has(id)))
    .map((row) => ({
      ...row,
      ...Object.fromEntries(fields.map((field) => [field, copyIds.get(Reflect.get(row, field))])),
      ...('sessionId' in row && { sessionId }),
      id: newId(row.id.split('_')[0] ?? table),
    }));
  await changes.putAll(table, copies as Rows[TableName][]);
}

async function isCopied({ tables }: Changes, capture: Capture, sessionId: string): Promise<boolean> {
  const sameTime = await tables.captures.where({ sessionId, createdAt: capture.createdAt }).toArray();
  return sameTime.some(({ text }) => text === capture.text);
}

/** Copies keep their theme and subtopic by name. Gives how many the session did not have yet. */
export function copyCaptures(ids: string[], sessionId: string): Command<number> {
  return {
    label: `Copy ${counted(ids.length, 'capture')}`,
    async run(changes) {
      const places = new Map<string, ReturnType<typeof filedUnder>>();
      const copyIds = new Map<string, string>();
      const copies: Capture[] = [];
      for (const capture of await changes.tables.captures.bulkGet(ids)) {
        if (!capture || (await isCopied(changes, capture, sessionId))) continue;
        let place = places.get(capture.subtopicId);
        if (!place) {
          const theme = (await changes.require('themes', capture.themeId)).name;
          const subtopic = (await changes.require('subtopics', capture.subtopicId)).name;
          place = filedUnder(await ensurePlace(changes, sessionId, { theme, subtopic }));
          places.set(capture.subtopicId, place);
        }
        const id = newCaptureId(capture.createdAt);
        copyIds.set(capture.id, id);
        copies.push({ ...capture, ...place, id, importedId: undefined });
      }
      await changes.putAll('captures', copies);
      for (const table of COPIED_ALONG) await copyAlong(changes, table, copyIds, sessionId);
      return copies.length;
    },
  };
}
