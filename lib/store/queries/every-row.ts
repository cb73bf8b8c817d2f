import type { Rows, TableName } from '@/lib/model/tables';
import { database, tableOf } from '../database';

const PAGE_ROWS = 1000;

/** What `take` gives for each row of a table. It reads in short pages, so that a key press never waits. */
export async function fromEveryRow<T extends TableName, Taken>(
  table: T,
  take: (row: Rows[T]) => Taken[],
): Promise<Taken[]> {
  const taken: Taken[] = [];
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: Rows[T][] = await tableOf(database, table).where('id').above(after).limit(PAGE_ROWS).toArray();
    taken.push(...page.flatMap(take));
    after = page[PAGE_ROWS - 1]?.id;
  }
  return taken;
}

export const everyRow = <T extends TableName>(table: T): Promise<Rows[T][]> => fromEveryRow(table, (row) => [row]);
