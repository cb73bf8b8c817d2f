// Checks a whole library against the rules. It is given each row's state in any order, from the change feed or from the
// mirror, and keeps only what the rules ask about. So a capture in subtopic S with `themeId` A, where S has `themeId` B,
// comes out as a breach of the group that the capture shares with its subtopic.
import { counted } from '@/lib/text/excerpt';
import type { Change } from './change';
import { describeProblem } from './fields';
import { POSITION_ID } from './filing';
import { groupBy } from './group-by';
import { type AnyRow, bySeniority, referencesOf, referentsOf, referrersOf, rulesOf } from './rules';
import { ROW_SCHEMAS, TABLE_NAMES, type TableName } from './tables';

const RULE_WORDS = {
  schema: 'has a damaged field',
  id: 'has an id that is not its own',
  reference: 'belongs to something that is missing',
  group: 'is filed in two places',
  unique: 'has the same name or key as another',
  needs: 'is without the theme or subtopic that it needs',
  position: 'names no open session',
  hidden: 'is in the trash, but is not listed there',
};
export type Rule = keyof typeof RULE_WORDS;

export interface Breach {
  rule: Rule;
  table: TableName;
  id: string;
  /** Which field, for whoever looks into the file. It never quotes the row. */
  detail?: string;
}

const NOUNS: Record<TableName, string> = {
  sessions: 'session',
  themes: 'theme',
  subtopics: 'subtopic',
  position: 'record of where captures go',
  proxies: 'library proxy',
  sources: 'source',
  captures: 'capture',
  connections: 'connection',
  claims: 'claim',
  bearings: 'link to a claim',
  boardNodes: 'board card',
  boardConnectors: 'board connector',
  privateNotes: 'note',
  images: 'image',
  copies: 'kept copy',
  texts: 'kept text',
  placements: 'place in the graph',
  filedSources: 'imported file',
  passages: 'passage',
  exchanges: 'question',
};

/** One line for each kind of breach, such as "A capture is filed in two places (3 times)". */
export function describeBreaches(breaches: Breach[]): string[] {
  const sentenceOf = ({ table, rule }: Breach): string =>
    `${/^[aeiou]/.test(NOUNS[table]) ? 'An' : 'A'} ${NOUNS[table]} ${RULE_WORDS[rule]}`;
  return [...groupBy(breaches, sentenceOf)].map(([sentence, { length }]) =>
    length === 1 ? sentence : `${sentence} (${counted(length, 'time')})`,
  );
}

interface Digest {
  state: 'live' | 'listed' | 'unlisted';
  /** The row's references, and the fields that it shares with other rows. */
  fields: AnyRow;
  key?: string;
  own?: Breach;
}

const KEPT_FIELDS = new Map(
  TABLE_NAMES.map((table) => {
    const own = referencesOf(table).flatMap(({ field, shares }) => [field, ...shares]);
    const lent = referrersOf(table).flatMap(({ shares }) => shares);
    return [table, [...new Set(['id', 'sessionId', 'archived', 'createdAt', ...own, ...lent])]];
  }),
);

function ownBreach(table: TableName, row: AnyRow): Breach | undefined {
  const { id } = row;
  const { error } = ROW_SCHEMAS[table].safeParse(row);
  if (error) return { rule: 'schema', table, id, detail: describeProblem(error) };
  return (rulesOf(table).idOf?.(row) ?? id) === id ? undefined : { rule: 'id', table, id };
}

export class RuleCheck {
  private readonly digests = new Map(TABLE_NAMES.map((table) => [table, new Map<string, Digest>()]));

  /** A later state of a row replaces the earlier. */
  add({ table, id, trash, ...change }: Change): void {
    const row = change.row as AnyRow | undefined;
    this.digests.get(table)?.delete(id);
    if (!row) return;
    this.digests.get(table)?.set(id, {
      state: !trash ? 'live' : trash.listed || trash.mergedInto ? 'listed' : 'unlisted',
      fields: Object.fromEntries(KEPT_FIELDS.get(table)?.map((field) => [field, row[field]]) ?? []) as AnyRow,
      key: rulesOf(table).unique?.keyOf(row),
      own: ownBreach(table, row),
    });
  }

  /** Table after table, so that mending them in order mends a row after what it refers to. */
  breaches(): Breach[] {
    return [...TABLE_NAMES.flatMap((table) => [...this.ofRows(table), ...this.ofTable(table)]), ...this.ofPosition()];
  }

  private live(table: TableName, id: unknown): AnyRow | undefined {
    const digest = this.digests.get(table)?.get(String(id));
    return digest?.state === 'live' ? digest.fields : undefined;
  }

  private all(table: TableName): Digest[] {
    return [...(this.digests.get(table)?.values() ?? [])];
  }

  private *ofRows(table: TableName): Generator<Breach> {
    for (const { state, fields, own } of this.all(table)) {
      const { id } = fields;
      if (own) yield own;
      const referents = referentsOf(table, fields);
      const missing = referents.find((referent) => !this.live(referent.table, referent.id));
      // Tidying the graph drops placements for good.
      const isAwaited = table !== 'placements' && referents.some((referent) => referent.table !== 'sources');
      if (state === 'unlisted' && !missing && isAwaited) yield { rule: 'hidden', table, id };
      if (state !== 'live') continue;
      const astray = referents.find((referent) =>
        referent.shares.some((field) => this.live(referent.table, referent.id)?.[field] !== fields[field]),
      );
      if (missing) yield { rule: 'reference', table, id, detail: missing.field };
      else if (astray) yield { rule: 'group', table, id, detail: astray.field };
    }
  }

  private *ofTable(table: TableName): Generator<Breach> {
    const { unique, needs } = rulesOf(table);
    const live = this.all(table).filter(({ state }) => state === 'live');
    for (const holders of unique ? groupBy(live, ({ key }) => key).values() : []) {
      const [, ...later] = holders.map(({ fields }) => fields).sort(bySeniority);
      for (const { id } of later) yield { rule: 'unique', table, id, detail: unique?.noun };
    }
    if (!needs) return;
    const children = this.all(needs).filter(({ state }) => state === 'live');
    const filled = new Set(children.flatMap(({ fields }) => referentsOf(needs, fields).map(({ id }) => id)));
    for (const { fields } of live) if (!filled.has(fields.id)) yield { rule: 'needs', table, id: fields.id };
  }

  private *ofPosition(): Generator<Breach> {
    const session = this.live('sessions', this.live('position', POSITION_ID)?.sessionId);
    if (!session || session.archived) yield { rule: 'position', table: 'position', id: POSITION_ID };
  }
}
