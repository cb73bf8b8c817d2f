import type { Rows, TableName } from '@/lib/model/tables';
import { database, tableOf } from '../database';

const PAGE_ROWS = 1000;

/** A whole table, in short reads, so that a key press never waits. */
export async function everyRow<T extends TableName>(table: T): Promise<Rows[T][]> {
  const rows: Rows[T][] = [];
  for (let count = -1; count < rows.length; ) {
    count = rows.length;
    const page = tableOf(database, table)
      .where('id')
      .above(rows.at(-1)?.id ?? '');
    rows.push(...(await page.limit(PAGE_ROWS).toArray()));
  }
  return rows;
}
