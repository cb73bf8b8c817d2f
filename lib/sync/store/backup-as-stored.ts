import { Dexie } from 'dexie';
import { groupBy } from '@/lib/model/group-by';
import { TABLE_NAMES } from '@/lib/model/tables';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import type { Progress } from '@/lib/store/batches';
import { type Clock, database, type FilePart } from '@/lib/store/database';
import { toDataUrl } from '@/lib/text/data-url';
import { backupHeader, backupLine } from '../backup';
import { joinBackup } from './backup-files';

/**
 * A backup of a library that this ARGUS cannot open, such as one that a newer ARGUS wrote. It copies the rows as they
 * are under the version that they have, so that an ARGUS which knows that version can restore them.
 */
export async function backupAsStored(onProgress: Progress): Promise<Blob> {
  // With no schema declared, Dexie opens what is there and changes nothing.
  const stored = await new Dexie(database.name).open();
  try {
    // Only research and the trash carry revisions, so no API key is among these.
    const tables = stored.tables.filter(({ schema }) => schema.idxByName.rev);
    // A restore needs each table after those that it refers to. One that this ARGUS does not know comes last.
    const lines = new Map<string, string[]>(TABLE_NAMES.map((name) => [name, []]));
    for (const [index, table] of tables.entries()) {
      for (const { rev, stamps, ...row } of await table.toArray()) {
        const change =
          table.name === 'removed'
            ? { table: row.table, id: row.id, row: row.row, trash: row.trash, stamps }
            : { table: table.name, id: row.id, row, stamps };
        if (!lines.has(change.table)) lines.set(change.table, []);
        if (change.row) lines.get(change.table)?.push(backupLine(change));
      }
      onProgress((index + 1) / tables.length);
    }
    const entries: BlobPart[] = [...lines.values()].flat();
    const rowsOf = async <Row>(name: string): Promise<Row[]> =>
      stored.tables.some((table) => table.name === name) ? stored.table(name).toArray() : [];
    const parts = groupBy(await rowsOf<FilePart>('fileParts'), ({ hash }) => hash);
    const whole = (hash: string): Blob => new Blob(parts.get(hash)?.map(({ content }) => content));
    const files = new Map((await rowsOf<{ hash: string }>('files')).map(({ hash }) => [hash, whole(hash)]));
    for (const { content, ...pdf } of await rowsOf<{ content: Blob }>('keptPdfs'))
      entries.push(new Blob([backupLine({ pdf: { ...pdf, dataUrl: await toDataUrl(content) } })]));
    // Where an upgrade has not ended, the earliest version holds, since a step leaves an upgraded row alone.
    const { version = 1, upgrade } = ((await stored.table('clock').get('clock')) ?? {}) as Partial<Clock>;
    const isNewer = stored.verno >= SCHEMA_VERSION + 1;
    const header = backupHeader(upgrade?.earlier[0]?.version ?? (isNewer ? Math.floor(stored.verno) : version));
    return await joinBackup(header, entries, files, onProgress);
  } finally {
    stored.close();
  }
}
