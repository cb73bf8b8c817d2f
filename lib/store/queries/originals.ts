import type { Table } from 'dexie';
import { type Original, originalsOf } from '@/lib/model/quotations/originals';
import { database } from '../database';

const PAGE_ROWS = 1000;

/** In short reads, so that a key press never waits. */
async function readAll<Row extends { id: string }>(table: Table<Row, string>): Promise<Row[]> {
  const rows: Row[] = [];
  for (let page: Row[] | undefined; !page || page.length === PAGE_ROWS; rows.push(...page)) {
    page = await table
      .where('id')
      .above(rows.at(-1)?.id ?? '')
      .limit(PAGE_ROWS)
      .toArray();
  }
  return rows;
}

/** All that a quotation is checked against, from every session. */
export async function libraryOriginals(): Promise<Original[]> {
  return originalsOf(await readAll(database.captures), await readAll(database.passages));
}
