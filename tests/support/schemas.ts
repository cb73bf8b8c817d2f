import { z } from 'zod';
import { stampsSchema, trashMarkSchema } from '@/lib/model/stamps';
import { ROW_SCHEMAS } from '@/lib/model/tables';
import { database } from '@/lib/store/database';

/** All that a version's number stands for: the shape of each row, and the database's tables and indexes. */
export function describeSchemas() {
  const shapes = Object.entries({ ...ROW_SCHEMAS, trashMark: trashMarkSchema, stamps: stampsSchema }).map(
    ([name, schema]) => [name, z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })],
  );
  const indexes = database.tables.map(({ name, schema }) => [
    name,
    [schema.primKey, ...schema.indexes].map(({ src }) => src),
  ]);
  return { rows: Object.fromEntries(shapes), indexes: Object.fromEntries(indexes) };
}
