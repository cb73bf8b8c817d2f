// What holds for every library. `Changes` keeps these in each commit, and `RuleCheck` checks a whole library.
import { citeKeyChoices } from './cite-key-choices';
import { bearingId } from './claim';
import { copyId, textId } from './copy';
import { nameKey, numberedName } from './filing';
import { appendPassages } from './passage';
import { type Rows, TABLE_NAMES, type TableName } from './tables';

type Field<Row> = keyof Row & string;

/** A field that holds the id of a row which must exist. It needs an index in the store. */
export interface Reference<Row = AnyRow> {
  table: TableName;
  /**
   * Either way, a row goes to the trash with what it refers to. They differ on the way back: a row brings
   * along what it is `within`, and waits in the trash for what it is `about`.
   */
  tie: 'within' | 'about';
  /** Fields that change as a group with this one: they are always those of the row referred to. */
  shares: Field<Row>[];
  /** After a merge, how the rows that follow it fit among those that the kept row has. */
  join?(arriving: Row[], held: Row[]): Row[];
}

/** No two live rows have one key. The row that arrives second gives way. */
export interface UniqueKey<Row = AnyRow> {
  /** What the key is called, for a message. */
  noun: string;
  keyOf(row: Row): string;
  /** An indexed field that any two rows with one key agree on. */
  index: Field<Row>;
  /** The row under other keys, the best first. Without any, it is merged into the row that has the key. */
  alternatives?(row: Row): Row[];
  /** An indexed list of the keys that a row had before, which are no alternatives for another. */
  formerIndex?: Field<Row>;
  /** What the user is told when a merge changes the key. Without this, two rows that meet in a merge become one. */
  noticeOf?(row: Row, renamed: Row): string;
}

interface TableRules<Row = AnyRow> {
  references: { [Name in Field<Row>]?: Reference<Row> };
  unique?: UniqueKey<Row>;
  /** Where a row's id follows from its other fields, so that every computer gives it the same. */
  idOf?(row: Row): string;
  /** What Undo leaves of a row, given how it is and how it was. */
  undone?(live: Row, earlier: Row): Row;
  /** A row is never without one of this table that is within it. */
  needs?: TableName;
}

/** For code that treats every table alike. */
export type AnyRow = Record<string, unknown> & { id: string };

const within = <Name extends string = never>(table: TableName, ...shares: Name[]) =>
  ({ table, tie: 'within', shares }) as const;
const about = <Name extends string = never>(table: TableName, ...shares: Name[]) =>
  ({ table, tie: 'about', shares }) as const;

/** Exports know a theme or subtopic by its name alone. */
function uniqueName<Row extends { id: string; name: string }>(index: Field<Row>): UniqueKey<Row> {
  return {
    noun: 'name',
    index,
    keyOf: (row) => `${row[index]} ${nameKey(String(row.name))}`,
    alternatives: (row) =>
      [2, 3, 4, 5, 6, 7, 8, 9, row.id.slice(-12)].map((ending) => ({ ...row, name: numberedName(row.name, ending) })),
  };
}

const RULES: { [T in TableName]: TableRules<Rows[T]> } = {
  sessions: { references: {}, needs: 'themes' },
  themes: { references: { sessionId: within('sessions') }, unique: uniqueName('sessionId'), needs: 'subtopics' },
  subtopics: { references: { themeId: within('themes', 'sessionId') }, unique: uniqueName('themeId') },
  position: { references: {} },
  proxies: { references: {} },
  sources: {
    references: {},
    // Undo cannot call an export back, so a key that has left goes on naming the work.
    undone({ citeKey, keyExported }, earlier) {
      if (!keyExported || citeKey === earlier.citeKey) return earlier;
      const others = (keys: string[] = []): string[] => keys.filter((key) => key !== citeKey);
      const unexportedKeys = earlier.unexportedKeys && others(earlier.unexportedKeys);
      return { ...earlier, formerKeys: [...others(earlier.formerKeys), citeKey].sort(), unexportedKeys };
    },
    unique: {
      noun: 'cite key',
      index: 'citeKey',
      formerIndex: 'formerKeys',
      keyOf: ({ citeKey }) => citeKey,
      alternatives: (row) => citeKeyChoices(row.citeKey, row.id).map((citeKey) => ({ ...row, citeKey })),
      noticeOf: (row, { citeKey }) =>
        `Its cite key is now ${citeKey}, because another computer gave ${row.citeKey} to another work. Check any draft that cites it.`,
    },
  },
  captures: { references: { subtopicId: within('subtopics', 'themeId', 'sessionId'), sourceId: within('sources') } },
  connections: {
    references: { fromId: about('captures', 'sessionId'), toId: about('captures', 'sessionId') },
    unique: {
      noun: 'ends and relation',
      index: 'fromId',
      keyOf: ({ fromId, toId, relationship, label }) => JSON.stringify([fromId, toId, relationship, label]),
    },
  },
  claims: { references: { sessionId: within('sessions'), sourceId: within('sources') } },
  bearings: {
    references: { captureId: about('captures', 'sessionId'), claimId: about('claims', 'sessionId') },
    idOf: bearingId,
  },
  boardNodes: { references: { sessionId: about('sessions') } },
  boardConnectors: { references: { sessionId: about('sessions') } },
  privateNotes: { references: { captureId: about('captures'), sourceId: about('sources') } },
  images: { references: { captureId: about('captures') } },
  copies: { references: { sourceId: about('sources') }, idOf: copyId },
  texts: { references: { copyId: about('copies') }, idOf: textId },
  placements: {
    references: { captureId: about('captures'), subtopicId: about('subtopics'), themeId: about('themes') },
  },
  filedSources: {
    references: { themeId: within('themes', 'sessionId'), sourceId: within('sources') },
    unique: {
      noun: 'source and theme',
      index: 'sourceId',
      keyOf: ({ sourceId, themeId }) => JSON.stringify([sourceId, themeId]),
    },
  },
  passages: {
    references: {
      filedSourceId: { ...within('filedSources', 'sessionId', 'themeId', 'sourceId'), join: appendPassages },
    },
  },
  exchanges: { references: { themeId: within('themes', 'sessionId') } },
};

export const rulesOf = (table: TableName): TableRules => RULES[table] as unknown as TableRules;

/** The references of a table, each with its field. */
export function referencesOf(table: TableName): (Reference & { field: string })[] {
  return Object.entries(rulesOf(table).references).map(([field, reference]) => ({
    ...(reference as Reference),
    field,
  }));
}

export type Referent = Reference & { field: string; id: string };

/** The rows that this row refers to. */
export function referentsOf(table: TableName, row: object): Referent[] {
  return referencesOf(table).flatMap((reference) => {
    const id = (row as AnyRow)[reference.field];
    return typeof id === 'string' ? [{ ...reference, id }] : [];
  });
}

/** The references to a table. Here `table` is the one that refers. */
export function referrersOf(target: TableName): (Reference & { field: string })[] {
  return TABLE_NAMES.flatMap((table) =>
    referencesOf(table).flatMap((reference) => (reference.table === target ? { ...reference, table } : [])),
  );
}

/** The references that are a reason for a row to stay. A copy is none, since it is kept only for its source's sake. */
export const usersOf = (target: TableName): (Reference & { field: string })[] =>
  referrersOf(target).filter(({ table }) => table !== 'copies');

/** The tables whose rows need each other, and so arrive and leave in one commit. */
export const FILING_TABLES: TableName[] = TABLE_NAMES.filter((table) =>
  TABLE_NAMES.some((parent) => RULES[parent].needs && (parent === table || RULES[parent].needs === table)),
);

/** Of two rows with one key, the first in this order keeps it. */
export function bySeniority(a: AnyRow, b: AnyRow): number {
  return `${a.createdAt} ${a.id}` < `${b.createdAt} ${b.id}` ? -1 : 1;
}
