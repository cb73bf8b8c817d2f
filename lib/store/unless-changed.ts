import type { Rows, TableName } from '@/lib/model/tables';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import type { Command } from './commit';

export interface SeenRow<T extends TableName> {
  table: T;
  id: string;
  /** The row as the user last saw it. A refusal shows the newer one, and so brings this up to date. */
  row: Rows[T];
}

/**
 * For fields that cannot be merged, such as a quote or a date. Where another window has changed one meanwhile, the
 * command is refused once, with the words that it would replace. `fieldsOf` gives the edited fields under their names.
 */
export function unlessChanged<T extends TableName>(
  seen: SeenRow<T>,
  fieldsOf: (row: Rows[T]) => Record<string, string>,
  command: Command,
): Command {
  return {
    ...command,
    async run(changes) {
      const row = await changes.require(seen.table, seen.id);
      const before = fieldsOf(seen.row);
      const changed = Object.entries(fieldsOf(row)).filter(([name, text]) => text !== before[name]);
      if (changed.length === 0) return command.run(changes);
      seen.row = row;
      const news = changed.map(([name, text]) => `${name}: “${excerpt(text, 300)}”.`).join(' ');
      throw new Refusal(`This was changed in another window. ${news} Save again to put yours in its place.`);
    },
  };
}
