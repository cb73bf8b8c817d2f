// Two copies are each whole, and their merge need not be: one deletes a theme while the other captures into it. New
// work brings back what it needs, so the theme returns. What is only layout goes to the trash with what it is about.

import { type Change, isDamaged, liveRow } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { inNextEra } from '@/lib/model/merge/stamp-edit';
import { type AnyRow, type Referent, referentsOf, referrersOf } from '@/lib/model/rules';
import type { Source } from '@/lib/model/source';
import { standInFor } from '@/lib/model/stand-ins';
import { ROW_SCHEMAS, type TableName } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import type { Changes, Transition } from '@/lib/store/changes';
import type { Unsettled } from '@/lib/store/database';
import { attach, currentIds, idsReferringTo } from '@/lib/store/references';
import { keyText } from '@/lib/store/revive';
import { statesOf } from '@/lib/store/states';
import { eraseTraces } from '@/lib/store/trash';
import { ERASED_MEANWHILE, keepLostWords, typedWordsOf } from '@/lib/store/undone-words';
import { isSameValue } from '@/lib/text/same';

const LISTED_WHEN_HOMELESS: TableName[] = ['captures', 'claims', 'connections', 'privateNotes'];

/** Whether a live row brings back what it refers to. Erasing is final, but for what new work cannot do without. */
function needs(table: TableName, row: AnyRow, referent: Referent, isErased: boolean): boolean {
  // Nobody deletes a source. It is erased with its last capture, by a computer that knew of no other use for it.
  if (referent.tie === 'within' || (referent.table === 'sources' && table !== 'copies')) return true;
  if (table === 'boardNodes') return typedWordsOf(table, row) !== '' && !(row.kind === 'section' && row.live);
  // A text is ARGUS's own reading, and no reason for a copy that the user deleted to return.
  return table !== 'placements' && table !== 'texts' && !isErased;
}

/** Writes merged states within one commit, and mends the references that they break. */
export class Placing {
  /** The rows that this commit has erased, as they were. */
  private readonly erased = new Map<string, Change>();

  constructor(
    private readonly changes: Changes,
    private readonly unsettled: Unsettled,
  ) {}

  /** For states that break no reference. */
  async write(steps: Transition[]): Promise<void> {
    for (const { before, after } of steps) {
      const [{ table, id, trash }, row] = [after, liveRow(after) as AnyRow | undefined];
      if (row && before && !liveRow(before)) this.unsettled.returned.push([table, id]);
      if (trash && !trash.listed) this.unsettled.unlisted.push([table, id]);
      const hasNewKeys = row && table === 'sources' && !isSameValue(row, liveRow(before));
      if (!hasNewKeys) continue;
      this.unsettled.keyed.push([table, id]);
      const { urls = [] } = (liveRow(before) ?? {}) as Partial<Source>;
      for (const url of urls) if (!(row.urls as string[]).includes(url)) this.unsettled.leftUrls.push([id, url]);
    }
    await this.changes.write(steps);
  }

  /** The steps are of one table. */
  async place(steps: Transition[]): Promise<void> {
    const table = steps[0]?.after.table;
    if (!table) return;
    const byLife = groupBy(steps, ({ after }) => !!liveRow(after));
    await this.placeLive(table, byLife.get(true) ?? []);
    await this.takeAway(table, byLife.get(false) ?? []);
  }

  private async placeLive(table: TableName, steps: Transition[], { isMoved = true } = {}): Promise<void> {
    const { changes } = this;
    const rows = steps.map(({ after }) => after.row as AnyRow);
    let { whole, broken } = await attach(changes.tables, table, rows);
    if (broken.length > 0) {
      const asked = new Set<string>();
      for (const row of broken) await this.bringBackFor(table, row, asked);
      ({ whole, broken } = await attach(changes.tables, table, rows));
    }
    const placed = new Map(whole.map((row) => [row.id, row]));
    const homeless = new Set(broken.map(({ id }) => id));
    const isListed = ({ id }: Change): boolean => homeless.has(id) && LISTED_WHEN_HOMELESS.includes(table);
    const written = steps.flatMap(({ before, after }) => {
      const row = placed.get(after.id);
      if (isSameValue(row, after.row)) return isMoved ? [{ before, after }] : [];
      const mended = row ? { ...after, row } : { ...after, trash: { at: now(), listed: isListed(after) } };
      return [{ before, after: changes.edit(after, mended as Change).after }];
    });
    await this.write(written);
    for (const { after } of written)
      if (after.trash?.listed && typedWordsOf(table, after.row ?? {}))
        await changes.mark(table, after.id, { notice: ERASED_MEANWHILE });
  }

  private async bringBackFor(table: TableName, row: AnyRow, asked: Set<string>): Promise<void> {
    const { changes } = this;
    const lacking: [Referent, string, Change | undefined][] = [];
    for (const referent of referentsOf(table, row).filter(({ table, id }) => !asked.has(keyText([table, id])))) {
      const id = (await currentIds(changes.tables, referent.table, [referent.id])).get(referent.id) ?? referent.id;
      const state = (await statesOf(changes.tables, referent.table, [id])).get(id);
      if (liveRow(state)) asked.add(keyText([referent.table, referent.id]));
      else if (needs(table, row, referent, !state?.row)) lacking.push([referent, id, state]);
      else return;
    }
    for (const [{ table: target }, id, before] of lacking) {
      const after = before?.row
        ? changes.edit(before, { ...before, trash: undefined }).after
        : this.madeAgain(target, id, before, row);
      if (!isDamaged(after)) await this.placeLive(target, [{ before, after }]);
    }
  }

  /** The computer that still has the erased row makes it again. Any other holds its place until that arrives. */
  private madeAgain(table: TableName, id: string, tombstone: Change | undefined, needy: AnyRow): Change {
    const known = this.erased.get(keyText([table, id]));
    if (known) return inNextEra(tombstone, known);
    const blank = standInFor(id, needy);
    const row = ROW_SCHEMAS[table].safeParse(blank).data ?? blank;
    return inNextEra(tombstone, { table, id, row, stamps: { isStandIn: true } } as Change);
  }

  private async takeAway(table: TableName, steps: Transition[]): Promise<void> {
    const { changes } = this;
    const leaving = steps.flatMap(({ before }) => (before && liveRow(before) ? before : []));
    const erased = steps.flatMap(({ before, after }) =>
      before?.row && !after.row && !after.stamps?.wasSpare ? before : [],
    );
    for (const state of erased) if (liveRow(state)) this.erased.set(keyText([table, state.id]), state);
    for (const { before, after } of steps) {
      const intoId = liveRow(before) && after.trash?.mergedInto;
      if (intoId && (await changes.tables[table].get(intoId))) await changes.moveReferrers(table, after.id, intoId);
    }
    await this.write(steps);
    for (const { before, after } of table === 'sources' ? steps : []) {
      // The eraser knew of no row that needs it, in its trash or out of it.
      const isNeeded =
        !after.row &&
        liveRow(before) &&
        (await changes.tables.removed.where('refersTo').equals(after.id).primaryKeys()).some(
          ([name]) => name !== 'copies',
        );
      if (before && isNeeded) await this.write([{ before: after, after: inNextEra(after, before) }]);
    }
    for (const referrer of leaving.length > 0 ? referrersOf(table) : []) {
      const ids = await idsReferringTo(
        changes.tables,
        referrer,
        leaving.map(({ id }) => id),
      );
      const states = [...(await statesOf(changes.tables, referrer.table, ids)).values()];
      await this.placeLive(
        referrer.table,
        states.map((state) => ({ before: state, after: state })),
        { isMoved: false },
      );
    }
    if (erased.length === 0) return;
    // The eraser's clearing of a card has arrived before this, so a comment that is still there is one that it never saw.
    const cards =
      table === 'captures'
        ? await statesOf(
            changes.tables,
            'boardNodes',
            erased.map(({ id }) => id),
          )
        : [];
    for (const card of cards.values()) {
      const words = typedWordsOf('boardNodes', liveRow(card) ?? { fields: {} });
      if (words) await keepLostWords(changes, card, words);
    }
    await eraseTraces(changes, erased);
    await changes.tables.history.clear();
    this.unsettled.hasErased = true;
  }
}
