// The rows that a repair makes where a rule needs one and none is left. Their ids and times come from the row in need,
// so two computers that repair the same library make the same rows.
import { digest } from '@/lib/text/digest';
import type { AnyRow } from './rules';
import { ROW_SCHEMAS, type Rows, type TableName } from './tables';

const LONG_AGO = new Date(0).toISOString();
const NAME = 'Recovered';

/** The theme of a session that has none, or the subtopic of such a theme. */
export function firstChildOf(table: TableName, { id, sessionId }: AnyRow): Rows['themes' | 'subtopics'] {
  return table === 'sessions'
    ? { id: `theme_${digest(id)}`, sessionId: id, name: 'Research', order: 0 }
    : { id: `sub_${digest(id)}`, sessionId: String(sessionId), themeId: id, name: 'General', order: 0 };
}

/** Values for a row's fields that say nothing false. */
function blankFields({ id, createdAt }: AnyRow): Record<string, unknown> {
  const time =
    typeof createdAt === 'string' && !Number.isNaN(Date.parse(createdAt))
      ? new Date(createdAt).toISOString()
      : LONG_AGO;
  return {
    name: NAME,
    text: '',
    locator: { kind: 'none' },
    order: 0,
    createdAt: time,
    updatedAt: time,
    weight: 'neutral',
    flagged: false,
    url: '',
    title: '',
    pageKey: '',
    citeKey: `recovered-${digest(id).slice(0, 6)}`,
    csl: { type: 'document', title: NAME },
    keys: [],
    urls: [],
    x: 0,
    y: 0,
    themeIdBySession: {},
    subtopicIdByTheme: {},
  };
}

/** What a row is within, where that is lost. The row still has its id, and the fields that the two share. */
export function standInFor(id: string, { sessionId, themeId, sourceId, createdAt, title }: AnyRow): AnyRow {
  const csl = { type: 'document', title: title || NAME };
  return { ...blankFields({ id, createdAt }), kind: 'file', csl, id, sessionId, themeId, sourceId };
}

/** A damaged field gets a blank value, or is left out where it may be. Nothing where that is not enough. */
export function withValidFields(table: TableName, row: AnyRow): AnyRow | undefined {
  const { data, error } = ROW_SCHEMAS[table].safeParse(row);
  if (!error) return data;
  const blanks = blankFields(row);
  const damaged = error.issues.map(({ path }) => String(path[0]));
  return ROW_SCHEMAS[table].safeParse({ ...row, ...Object.fromEntries(damaged.map((field) => [field, blanks[field]])) })
    .data;
}

/** Nobody can guess a quote's words, so such a row belongs in the trash, until a backup has them. */
export const hasLostWords = (row: AnyRow, mended: AnyRow): boolean => mended.text === '' && row.text !== '';
