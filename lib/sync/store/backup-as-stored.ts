import { Dexie } from 'dexie';
import { now } from '@/lib/model/time';
import type { Progress } from '@/lib/store/batches';
import { database } from '@/lib/store/database';
import { toDataUrl } from '@/lib/text/data-url';
import { backupEnd, backupLine } from '../backup';

/**
 * A backup of a library that this ARGUS cannot open, such as one that a newer ARGUS wrote. It copies the rows as they
 * are under the version that they have, so that an ARGUS which knows that version can restore them.
 */
export async function backupAsStored(onProgress: Progress, { withPdfs } = { withPdfs: false }): Promise<Blob> {
  // With no schema declared, Dexie opens what is there and changes nothing.
  const stored = await new Dexie(database.name).open();
  try {
    // Only research and the trash carry revisions, so no API key is among these.
    const tables = stored.tables.filter(({ schema }) => schema.idxByName.rev);
    const entries: BlobPart[] = [];
    for (const [index, table] of tables.entries()) {
      for (const { rev, ...row } of await table.toArray()) {
        const change =
          table.name === 'removed'
            ? { table: row.table, id: row.id, row: row.row, trash: row.trash }
            : { table: table.name, id: row.id, row };
        if (change.row) entries.push(backupLine(change));
      }
      onProgress((index + 1) / tables.length);
    }
    for (const { content, ...pdf } of withPdfs ? await stored.table('keptPdfs').toArray() : [])
      entries.push(new Blob([backupLine({ pdf: { ...pdf, dataUrl: await toDataUrl(content) } })]));
    const header = backupLine({ argus_backup: Math.floor(stored.verno) });
    return new Blob([header, ...entries, backupEnd(entries.length, now())], { type: 'application/jsonl' });
  } finally {
    stored.close();
  }
}
