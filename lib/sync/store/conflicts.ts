import { followWeight } from '@/lib/argument/store/claims';
import { pagesOf } from '@/lib/documents/kinds';
import type { Capture } from '@/lib/model/capture';
import type { Change } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { conflictsIn } from '@/lib/model/merge/merge-states';
import { partsOfRow, rowOfParts, ruleOfPart, type Variable } from '@/lib/model/merge/parts';
import { nextStamp, stampEdit } from '@/lib/model/merge/stamp-edit';
import { valueIfChosen } from '@/lib/model/merge/versions';
import type { AnyRow } from '@/lib/model/rules';
import type { Csl } from '@/lib/model/source';
import { computerOf, timeOfStamp, type Version } from '@/lib/model/stamps';
import { ROW_SCHEMAS, type TableName } from '@/lib/model/tables';
import { WEIGHT_WORDS, type Weight } from '@/lib/model/weight';
import type { Command } from '@/lib/store/commit';
import { anyTable, database, readClock } from '@/lib/store/database';
import { attach } from '@/lib/store/references';
import { statesOf } from '@/lib/store/states';
import { titleOfSource } from '@/lib/store/trash';
import { typedWordsOf } from '@/lib/store/undone-words';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';

const NOTICE = 'notice';
const NOTICE_NOUNS: Partial<Record<TableName, string>> = { sources: 'Cite key', sessions: 'Session name' };

export interface Conflict {
  table: TableName;
  id: string;
  /** The part of the row. */
  unit: string;
  what: string;
  /** Words that tell which row it is. */
  about: string;
  /** What the library shows meanwhile. Of typed words, that is both wordings side by side. */
  shown: string;
  /** A notice has none. A value from before stamps has no time and no computer. */
  versions: { text: string; stamp: string; at?: string; computer?: string }[];
  remark?: string;
}

function variableText(value: unknown): string {
  if (Array.isArray(value)) return value.map(variableText).join('; ');
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const { family, given, literal, 'date-parts': dates } = value as Record<string, string | number[][] | undefined>;
  if (Array.isArray(dates)) return dates.map((date) => [date].flat().join('-')).join(' to ');
  return String(literal ?? (family ? [family, given].filter(Boolean).join(', ') : JSON.stringify(value)));
}

async function textOf(part: string, value: unknown): Promise<string> {
  const fields = Object(value) as Partial<Capture> & { label?: string };
  if (part.startsWith('csl.')) return variableText((value as Variable | undefined)?.value);
  if (part === 'sourceId') return titleOfSource(String(value));
  if (part === 'weight') return WEIGHT_WORDS[value as Weight] ?? '';
  if (part === 'flagged') return value ? 'Flagged' : 'Not flagged';
  if (part === 'wording') {
    const place = fields.locator && pagesOf({ locator: fields.locator });
    return place ? `${fields.text} (${place})` : String(fields.text);
  }
  if (part !== 'place') return String(fields.label ?? value ?? '');
  const places = [database.themes.get(fields.themeId ?? ''), database.subtopics.get(fields.subtopicId ?? '')];
  return (await Promise.all(places)).map((place) => place?.name ?? 'Deleted').join(' › ');
}

/** A row's own words, or else those of the capture or source that it is about. */
async function aboutOf(table: TableName, row: AnyRow): Promise<string> {
  const subjectId = row.captureId ?? row.fromId;
  const subject =
    (subjectId ? await anyTable(database, 'captures').get(String(subjectId)) : undefined) ??
    (table === 'privateNotes' && row.sourceId
      ? await anyTable(database, 'sources').get(String(row.sourceId))
      : undefined);
  const { text, name, csl, citeKey } = subject ?? row;
  return excerpt(String(text ?? name ?? (csl as Csl | undefined)?.title ?? citeKey ?? typedWordsOf(table, row)), 120);
}

async function statesInConflict(limit: number): Promise<Change[]> {
  const byTable = groupBy(await database.conflicts.limit(limit).toArray(), ({ table }) => table);
  const states = [...byTable].map(([table, found]) =>
    statesOf(
      database,
      table,
      found.map(({ id }) => id),
    ),
  );
  return (await Promise.all(states)).flatMap((found) => [...found.values()]);
}

/** The rows that have any. */
export const countConflicts = (): Promise<number> => database.conflicts.count();

/** Of the first so many rows. Others follow as these are resolved. */
export async function listConflicts(limit = 200): Promise<Conflict[]> {
  const [states, sync, { computerId }] = await Promise.all([
    statesInConflict(limit),
    database.syncLedger.get('ledger'),
    readClock(database),
  ]);
  const names = Object.entries({ ...sync?.names, ...(computerId && { [computerId]: 'This computer' }) });
  async function describe(
    part: string,
    { stamp, value, isPreferred }: Version,
    all: Version[],
  ): Promise<Conflict['versions'][number]> {
    const [time, text] = [timeOfStamp(stamp), await textOf(part, value)];
    if (time < EARLIEST_EDIT) {
      const isRestored = time === 0 && all.some((each) => each.isPreferred);
      return { text, stamp, ...(isRestored && { computer: isPreferred ? 'The library' : 'The restored copy' }) };
    }
    const computer = names.find(([id]) => id.endsWith(computerOf(stamp)))?.[1];
    return { text, stamp, at: new Date(time).toISOString(), computer };
  }

  const conflicts: Conflict[] = [];
  for (const state of states) {
    const { table, id, row = { id }, stamps } = state;
    const about = await aboutOf(table, row);
    const remark = stamps?.notice?.text;
    const what = NOTICE_NOUNS[table] ?? 'Typed words';
    if (remark)
      conflicts.push({ table, id, unit: NOTICE, what, about, shown: typedWordsOf(table, row), versions: [], remark });
    for (const { part, value, rivals } of conflictsIn(state)) {
      const { noun = 'Change' } = ruleOfPart(table, part);
      conflicts.push({
        table,
        id,
        unit: part,
        what: part.startsWith('csl.') ? `${noun}: ${part.slice('csl.'.length)}` : noun,
        about: part === 'wording' && 'sourceId' in row && row.sourceId ? await titleOfSource(row.sourceId) : about,
        shown: await textOf(part, value),
        versions: await Promise.all(
          rivals.map((rival) =>
            describe(part, { ...rival, value: valueIfChosen(ruleOfPart(table, part), rivals, rival) }, rivals),
          ),
        ),
      });
    }
  }
  return conflicts;
}

/** A stamp before this is a count and no time of day. */
const EARLIEST_EDIT = Date.UTC(2000, 0);

/** Takes one of the versions, or what is shown. The choice is an edit, and so ends the conflict on every computer. */
export function resolveConflict({ table, id, unit, versions }: Conflict, choice: number | 'shown'): Command {
  return {
    label: unit === NOTICE ? undefined : 'Resolve conflict',
    async run(changes) {
      const before = (await statesOf(changes.tables, table, [id])).get(id);
      if (!before?.row) return;
      if (unit === NOTICE) {
        const notice = { stamp: nextStamp(before.stamps, changes.author) };
        return changes.write([{ before, after: { ...before, stamps: { ...before.stamps, notice } } }]);
      }
      const open = conflictsIn(before).find(({ part }) => part === unit);
      if (open?.rivals.map(({ stamp }) => stamp).join() !== versions.map(({ stamp }) => stamp).join())
        throw new Refusal('This has changed meanwhile. Look at it again.');
      const rival = choice === 'shown' ? undefined : open?.rivals[choice];
      const value = open && rival ? valueIfChosen(ruleOfPart(table, unit), open.rivals, rival) : open?.value;
      const chosen = rowOfParts(table, id, partsOfRow(table, before.row).set(unit, value));
      const [row] = (await attach(changes.tables, table, [ROW_SCHEMAS[table].parse(chosen)])).whole;
      if (!row) throw new Refusal('That place has been deleted. Restore it from the trash first.');
      const after = stampEdit(before, { table, id, row } as Change, { ...changes.author, resolves: unit });
      await changes.as({ remembersStamps: true }, () => changes.write([{ before, after }]));
      // The capture's side under a claim may have followed the weight that is turned down.
      for (const other of unit === 'weight' ? open.rivals : [])
        await followWeight(changes, new Map([[id, other.value as Weight]]), value as Weight);
    },
  };
}
