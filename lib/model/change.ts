import { z } from 'zod';
import { describeProblem, FIRST_FAULT, idSchema } from './fields';
import { rulesOf } from './rules';
import { type Stamps, stampsSchema, type TrashMark, trashMarkSchema } from './stamps';
import { ROW_SCHEMAS, type Rows, TABLE_NAMES, type TableName } from './tables';

/**
 * The state of one row: live (`row`), in the trash (`row` and `trash`), or a tombstone (neither).
 * The change feed, the mirror, backups and undo are all lists of these.
 */
export type Change<Table extends TableName = TableName> = {
  [T in Table]: {
    table: T;
    id: string;
    row?: Rows[T];
    trash?: TrashMark;
    stamps?: Stamps;
    /** Of a tombstone: the `mergedInto` that its trash mark had. */
    redirect?: string;
  };
}[Table];

export const changeSchema: z.ZodType<Change> = z
  .object({
    table: z.enum(TABLE_NAMES),
    id: idSchema,
    row: z.unknown().optional(),
    trash: trashMarkSchema.optional(),
    stamps: stampsSchema.optional(),
    redirect: idSchema.optional(),
  })
  .transform((change, context) => {
    const { trash, ...tombstone } = change;
    if (change.row === undefined) return tombstone as Change;
    const row = ROW_SCHEMAS[change.table].safeParse(change.row, FIRST_FAULT);
    if (row.data?.id === change.id) return { ...change, row: row.data } as Change;
    const cause = row.error ? describeProblem(row.error) : 'it holds another id';
    context.addIssue({ code: 'custom', message: `${change.table} ${change.id}: ${cause}` });
    return z.NEVER;
  });

export function liveRow<T extends TableName>(change: Change<T> | undefined): Rows[T] | undefined {
  return change?.trash ? undefined : change?.row;
}

/** Before version 3 a bearing had a random id. */
export function withOwnId(change: Change): Change {
  const id = (change.row && rulesOf(change.table).idOf?.(change.row)) ?? change.id;
  return id === change.id ? change : ({ ...change, id, row: { ...change.row, id } } as Change);
}

export const isDamaged = ({ table, row }: Change): boolean => !!row && !ROW_SCHEMAS[table].safeParse(row).success;
