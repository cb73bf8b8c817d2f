import type { Change } from '@/lib/model/change';
import { digest } from '@/lib/text/digest';
import type { Removed, Step, Stored } from './database';
import { statesOf } from './states';
// Undo is one stack for all windows, and the next change ends Redo. So Ctrl+Z on the board could cost for good what was
// typed in the panel. Instead, the text as it stood goes to the trash as a row of its own. After "Check" was extended
// to "Check the sample" and that was undone, the note reads "Check", and the trash lists a note "Check the sample".

import type { BoardNode } from '@/lib/model/board';
import { MAX_ID_LENGTH } from '@/lib/model/limits';
import type { Rows, TableName } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { wordsMissingFrom } from '@/lib/text/merge-text';
import type { Changes } from './changes';

const PREFIX = 'undone_';
/** So that a restored node does not hide the one that it came from. */
const NODE_OFFSET = 40;

export const ERASED_MEANWHILE =
  'These words were typed on one computer while another erased what they belong to, or that is lost. They wait in the trash: copy what you need.';

export const holdsUndoneWords = (id: string): boolean => id.startsWith(PREFIX);

const nodeWords = ({ fields }: BoardNode): string => Object.values(fields).filter(Boolean).join('\n');

interface Typed<Row> {
  wordsOf(row: Row): string;
  /** A row with these words that can stand beside the original. */
  copyOf(row: Row, id: string): Row;
  withWords(row: Row, words: string): Row;
}

const TYPED: { [T in TableName]?: Typed<Rows[T]> } = {
  privateNotes: {
    wordsOf: ({ text }) => text,
    copyOf: (note, id) => ({ ...note, id }),
    withWords: (note, text) => ({ ...note, text }),
  },
  claims: {
    wordsOf: ({ text }) => text,
    copyOf: ({ sessionId, text, createdAt }, id) => ({ id, sessionId, text, createdAt }),
    withWords: (claim, text) => ({ ...claim, text }),
  },
  boardNodes: {
    wordsOf: nodeWords,
    withWords: (node, text) => ({ ...node, kind: 'question', fields: { text } }),
    copyOf(node, id) {
      const { sessionId, sectionId, kind, fields, live, x, y, createdAt } = node;
      // Only one node can stand for a capture, a theme or a claim, so a remark on one returns as a question.
      const isAlone = live || kind === 'claim' || kind === 'section';
      const words = isAlone ? { kind: 'question' as const, fields: { text: nodeWords(node) } } : { kind, fields };
      return { id, sessionId, sectionId, createdAt, x: x + NODE_OFFSET, y: y + NODE_OFFSET, ...words };
    },
  },
};

/** The words of a row that the user types in, and nothing for any other. */
export function typedWordsOf(table: TableName, row: object): string {
  return (TYPED[table] as Typed<object> | undefined)?.wordsOf(row) ?? '';
}

/**
 * Call it before a step's reversal replaces `live` with `reverted`. It gives the words that an Undo takes away. A Redo
 * brings them back, and so takes their copy out of the trash.
 */
export async function keepUndoneWords(
  changes: Changes,
  { groupId, stack }: Pick<Step, 'groupId' | 'stack'>,
  table: TableName,
  { live, reverted }: Record<'live' | 'reverted', Rows[TableName]>,
): Promise<string> {
  const typed = TYPED[table] as Typed<Rows[TableName]> | undefined;
  if (!typed || typed.wordsOf(live) === typed.wordsOf(reverted)) return '';
  const id = `${PREFIX}${groupId}_${live.id}`.slice(0, MAX_ID_LENGTH);
  // The user has restored the copy, so the words are in sight.
  if (await changes.tables[table].get(id)) return '';
  // A visit to a note is many commits, and the last, which is reversed first, has the fullest text.
  const kept = (await changes.tables.removed.get([table, id]))?.row;
  const taken = wordsMissingFrom(typed.wordsOf(reverted), typed.wordsOf(kept ?? live));
  if (stack === 'redo') {
    if (kept && !taken) await changes.putRemoved([{ table, id, stamps: { wasSpare: true } }]);
    return '';
  }
  if (taken && !kept) {
    const { rev, stamps, ...row } = typed.copyOf(live, id) as Stored<Rows[TableName]>;
    await changes.putRemoved([{ table, id, row, trash: { at: now(), listed: true } } as Removed]);
  }
  return taken;
}

/** Words that were typed on one computer into a row that another erased. Every computer makes the same entry of them. */
export async function keepLostWords(
  changes: Changes,
  { table, id: lostId, row }: Change,
  words: string,
): Promise<void> {
  const typed = TYPED[table] as Typed<Rows[TableName]> | undefined;
  const id = `${PREFIX}${digest(lostId, words)}`;
  if (!typed || !row || (await statesOf(changes.tables, table, [id])).size > 0) return;
  const copy = typed.withWords(typed.copyOf(row, id), words);
  await changes.putRemoved([{ table, id, row: copy, trash: { at: now(), listed: true } } as Change]);
  await changes.mark(table, id, { notice: ERASED_MEANWHILE });
}
