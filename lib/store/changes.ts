import { type Change, liveRow } from '@/lib/model/change';
import { describeProblem } from '@/lib/model/fields';
import { groupBy } from '@/lib/model/group-by';
import { needsAttention } from '@/lib/model/merge/merge-states';
import { changedParts } from '@/lib/model/merge/parts';
import { type Author, justAfter, stampEdit } from '@/lib/model/merge/stamp-edit';
import { TABLES_WITH_FILES } from '@/lib/model/named-files';
import { type AnyRow, referentsOf, referrersOf, rulesOf } from '@/lib/model/rules';
import type { Stamps, TrashMark } from '@/lib/model/stamps';
import { ROW_SCHEMAS, type Rows, type TableName } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { digest } from '@/lib/text/digest';
import { Refusal } from '@/lib/text/refusal';
import { canonicalJson, isSameValue } from '@/lib/text/same';
import { anyTable, type Clock, type Edit, type Removed, type Tables, tableOf, writerIn } from './database';
import { noteFileUse } from './file-uses';
import { attach, follow, idsReferringTo } from './references';
import { asChange, statesOf } from './states';

const GONE = 'That has been deleted meanwhile. Look for it in the trash.';

/** The earlier values of the fields that differ. */
export function overwrittenFields(before: object, after: object): Record<string, unknown> {
  const [old, next] = [before, after] as [AnyRow, AnyRow];
  const fields = Object.keys({ ...old, ...next }).filter(
    (field) => field !== 'rev' && field !== 'stamps' && !isSameValue(old[field], next[field]),
  );
  return Object.fromEntries(fields.map((field) => [field, old[field]]));
}

export const digestOfStamps = (stamps: Stamps | undefined): string => digest(canonicalJson(stamps));

function validate(table: TableName, row: object): AnyRow {
  const { data, error } = ROW_SCHEMAS[table].safeParse(row);
  if (error) throw new Refusal(describeProblem(error));
  return { ...data, id: rulesOf(table).idOf?.(data) ?? data.id };
}

export interface Transition {
  before: Change | undefined;
  after: Change;
}

/** How edits are made, for as long as `Changes.as` lasts. */
interface Manner extends Pick<Author, 'isAutomatic' | 'setsAside'> {
  isUndoable: boolean;
  /** Undo is to put the stamps back too, so that what a restore brought can be brought again. */
  remembersStamps: boolean;
}

/**
 * How anything writes: a command, an undo, a merge or an import. It keeps the rules of `lib/model/rules.ts` that one
 * row can keep, stamps the edit, counts revisions and notes how to undo. `repair` then keeps the rules between rows.
 */
export class Changes {
  readonly edits: Edit[] = [];
  readonly touchedSessionIds = new Set<string>();
  /** For `repair`: the rows that came, went or took another unique key since it last ran. */
  readonly suspects: { table: TableName; row: AnyRow }[] = [];
  /** The rows come from another copy, which may be making the same repair. So none counts as having been here first. */
  isMerging = false;
  private manner: Manner;

  constructor(
    /** For reading inside the transaction. */
    readonly tables: Tables,
    readonly clock: Clock,
    { isAutomatic = false } = {},
  ) {
    this.manner = { isAutomatic, setsAside: false, isUndoable: true, remembersStamps: false };
  }

  get author(): Author {
    const [{ isAutomatic, setsAside }, { isShared, hasMet }] = [this.manner, this.clock];
    return {
      writer: writerIn(this.clock),
      time: Date.now(),
      isAutomatic,
      setsAside,
      isShared: !!isShared,
      hasMet: !!hasMet,
    };
  }

  async require<T extends TableName>(table: T, id: string): Promise<Rows[T]> {
    const row = await tableOf(this.tables, table).get(id);
    if (!row) throw new Refusal(GONE);
    return row;
  }

  put<T extends TableName>(table: T, row: Rows[T]): Promise<void> {
    return this.putAll(table, [row]);
  }

  /** Adds or replaces rows, also over one in the trash. A row that is the same as before is left alone. */
  async putAll<T extends TableName>(table: T, rows: Rows[T][]): Promise<void> {
    if ((await this.putWhole(table, rows)).length > 0) throw new Refusal(GONE);
  }

  /** Like `putAll`, but passes over the rows that refer to something missing, and gives those. */
  async putWhole<T extends TableName>(table: T, rows: Rows[T][]): Promise<Rows[T][]> {
    const valid = new Map(rows.map((row) => validate(table, row)).map((row) => [row.id, row]));
    // Each wait is a trip to the browser's storage process, so the reads go together.
    const [states, { whole, broken }] = await Promise.all([
      statesOf(this.tables, table, [...valid.keys()]),
      attach(this.tables, table, [...valid.values()]),
    ]);
    const changed = whole.filter((row) => !isSameValue(liveRow(states.get(row.id)), row));
    await this.write(changed.map((row) => this.edit(states.get(row.id), { table, id: row.id, row } as Change)));
    return broken as Rows[T][];
  }

  /** Changes only the given fields of the rows as they are now, so two windows never overwrite each other's. */
  async update<T extends TableName>(table: T, ids: string[], fields: Partial<Rows[T]>): Promise<void> {
    const rows = await tableOf(this.tables, table).bulkGet(ids);
    if (rows.includes(undefined)) throw new Refusal(GONE);
    await this.putAll(
      table,
      rows.map((row) => ({ ...(row as Rows[T]), ...fields })),
    );
  }

  /** Moves rows to the trash, with everything that refers to them. */
  async remove(table: TableName, ids: string[], mark: Omit<TrashMark, 'at'> = { listed: true }): Promise<void> {
    const rows = (await anyTable(this.tables, table).bulkGet([...new Set(ids)])).filter((row) => row !== undefined);
    if (rows.length === 0) return;
    const liveIds = rows.map(({ id }) => id);
    for (const referrer of referrersOf(table)) {
      await this.remove(referrer.table, await idsReferringTo(this.tables, referrer, liveIds), { listed: false });
    }
    const trash = { at: now(), ...mark };
    await this.write(rows.map((row) => asChange(table, row)).map((live) => this.edit(live, { ...live, trash })));
  }

  /** Another row takes this one's place, for all that refers to it now and all that comes back from anywhere later. */
  async merge(table: TableName, id: string, intoId: string): Promise<void> {
    await this.moveReferrers(table, id, intoId);
    await this.remove(table, [id], { listed: false, mergedInto: intoId });
  }

  /** Before the row goes, since Undo reverses the order and can send them back only to a row that is there. */
  async moveReferrers(table: TableName, id: string, intoId: string): Promise<void> {
    await this.as({ isAutomatic: true }, async () => {
      for (const referrer of referrersOf(table)) {
        const rows = await anyTable(this.tables, referrer.table).where(referrer.field).equals(id).toArray();
        await this.putAll(
          referrer.table,
          (await follow(this.tables, referrer.table, referrer, rows, intoId)) as never[],
        );
      }
    });
  }

  /** Writes entries of the trash, or tombstones, in place of whatever holds their ids. It cannot be undone. */
  async putRemoved(entries: Change[]): Promise<void> {
    for (const [table, found] of groupBy(entries, (entry) => entry.table)) {
      const states = await statesOf(
        this.tables,
        table,
        found.map(({ id }) => id),
      );
      const edits = found.map(({ id, row, trash, redirect, stamps }) =>
        this.edit(states.get(id), (row ? { table, id, row, trash } : { table, id, redirect, stamps }) as Change),
      );
      await this.outsideUndo(() => this.write(edits));
    }
  }

  /** Adds to a row's stamps, without changing the row. */
  async mark(
    table: TableName,
    id: string,
    { notice, isStandIn }: { notice?: string; isStandIn?: true },
  ): Promise<void> {
    const before = (await statesOf(this.tables, table, [id])).get(id);
    if (!before?.row) return;
    const stamps: Stamps = { ...before.stamps, ...(isStandIn && { isStandIn }) };
    if (notice) stamps.notice = { stamp: justAfter([stamps.notice?.stamp], this.author), text: notice };
    await this.write([{ before, after: { ...before, stamps } }]);
  }

  /** The step from one state to another, as an edit made here and now. */
  edit(before: Change | undefined, after: Change): Transition {
    return { before, after: after.table === 'position' ? after : stampEdit(before, after, this.author) };
  }

  /** Stores states as they are given. The caller has seen to their schemas, references and stamps. */
  async write(transitions: Transition[]): Promise<void> {
    for (const [table, steps] of groupBy(transitions, ({ after }) => after.table)) {
      const updates = new Map<string, object>();
      for (const step of steps) {
        const before = this.note(step);
        if (before) updates.set(step.after.id, before);
      }
      await this.store(table, steps);
      for (const referrer of referrersOf(table)) {
        const ids = [...updates].flatMap(([id, old]) => (referrer.shares.some((field) => field in old) ? id : []));
        if (ids.length === 0) continue;
        const followers = await tableOf(this.tables, referrer.table).bulkGet(
          await idsReferringTo(this.tables, referrer, ids),
        );
        await this.as({ isAutomatic: true }, async () => {
          // A merge can take a capture to another session, where its link to a claim cannot follow.
          const left = await this.putWhole<TableName>(
            referrer.table,
            // A damaged row follows once it is mended, and must not keep its theme from being mended first.
            followers.flatMap((row) => (row && ROW_SCHEMAS[referrer.table].safeParse(row).success ? row : [])),
          );
          await this.remove(
            referrer.table,
            left.map(({ id }) => id),
          );
        });
      }
    }
  }

  /** For an upgrade, which changes how a row is stored and not what it says, and keeps it even if it breaks a rule. */
  async store(table: TableName, steps: Transition[]): Promise<void> {
    const { removed, conflicts } = this.tables;
    const keysOf = (test: (step: Transition) => unknown): [TableName, string][] =>
      steps.filter(test).map(({ after }) => [table, after.id]);
    const leaving = keysOf(({ before, after }) => liveRow(before) && !liveRow(after)).map(([, id]) => id);
    const returning = keysOf(({ before, after }) => before && !liveRow(before) && liveRow(after));
    const listed = steps.filter(({ after }) => needsAttention(after)).map(({ after }) => ({ table, id: after.id }));
    const unlisted = keysOf(({ before, after }) => before && needsAttention(before) && !needsAttention(after));
    const [rows, entries]: [(AnyRow & { rev: number })[], Removed[]] = [[], []];
    for (const step of steps) {
      const after = TABLES_WITH_FILES.includes(table) ? await noteFileUse(this.tables, step.after) : step.after;
      const [row, { stamps }] = [liveRow(after), after];
      if (row) rows.push({ ...row, ...(stamps && { stamps }), rev: this.tick(table) });
      else entries.push(toRemoved(after, this.tick('removed')));
    }
    await Promise.all([
      leaving.length > 0 && anyTable(this.tables, table).bulkDelete(leaving),
      returning.length > 0 && removed.bulkDelete(returning),
      rows.length > 0 && anyTable(this.tables, table).bulkPut(rows),
      entries.length > 0 && removed.bulkPut(entries),
      listed.length > 0 && conflicts.bulkPut(listed),
      unlisted.length > 0 && conflicts.bulkDelete(unlisted),
    ]);
  }

  async as<Result>(manner: Partial<Manner>, write: () => Promise<Result>): Promise<Result> {
    const earlier = this.manner;
    this.manner = { ...earlier, ...manner };
    try {
      return await write();
    } finally {
      this.manner = earlier;
    }
  }

  /** For bookkeeping that the user would not expect Undo to take back. */
  outsideUndo<Result>(write: () => Promise<Result>): Promise<Result> {
    return this.as({ isUndoable: false }, write);
  }

  /** Tells Undo and `repair` of a step. Where a live row changes, it gives the earlier values. */
  private note({ before, after }: Transition): object | undefined {
    const { table, id } = after;
    const [old, row] = [liveRow(before), liveRow(after)] as (AnyRow | undefined)[];
    const subject = row ?? old;
    if (!subject) return undefined;
    const { unique } = rulesOf(table);
    if (!old || !row || unique?.keyOf(old) !== unique?.keyOf(row)) this.suspects.push({ table, row: subject });
    if (!after.row) return undefined;

    const overwritten = old && row && overwrittenFields(old, row);
    const { listed: wasListed, mergedInto: wasMergedInto, emptiedInto: wasEmptiedInto } = before?.trash ?? {};
    const stamps = this.manner.remembersStamps && { before: before?.stamps, after: digestOfStamps(after.stamps) };
    let edit: Edit = { table, id, did: 'remove' };
    const parts = old && row && this.manner.isUndoable ? changedParts(table, old, row) : {};
    if (overwritten) edit = { table, id, did: 'update', before: overwritten, parts, ...(stamps && { stamps }) };
    else if (row) edit = { table, id, did: 'add', ...(before?.trash && { wasListed, wasMergedInto, wasEmptiedInto }) };
    // A merge can change a row on its way to the trash.
    if (old && !row && this.manner.isUndoable && !isSameValue(old, after.row))
      this.edits.push({
        table,
        id,
        did: 'update',
        before: overwrittenFields(old, after.row),
        parts: changedParts(table, old, after.row),
      });
    if (this.manner.isUndoable) this.edits.push(edit);
    if (typeof subject.sessionId === 'string' && table !== 'position') this.touchedSessionIds.add(subject.sessionId);
    return overwritten;
  }

  private tick(table: TableName | 'removed'): number {
    this.clock.revision += 1;
    this.clock.byTable[table] = this.clock.revision;
    return this.clock.revision;
  }
}

function toRemoved({ table, id, row, trash, stamps, redirect = trash?.mergedInto }: Change, rev: number): Removed {
  return {
    table,
    id,
    rev,
    ...(row && { row, trash, refersTo: referentsOf(table, row).map((referent) => referent.id) }),
    ...(stamps && { stamps }),
    ...(redirect && { redirect }),
    ...(trash?.listed && { listedAt: trash.at }),
  } as Removed;
}
