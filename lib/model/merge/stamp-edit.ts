// Stamps what an edit changed. The clock is hybrid, and each row's own: a stamp takes the time of day, unless the row
// has a later one already. So an edit always beats what it knew of, whichever computer's clock is wrong, and a clock
// that is years ahead affects only the rows that were edited by it.

import { rewrite } from '@/lib/text/authored-text';
import { digest } from '@/lib/text/digest';
import { isSameValue } from '@/lib/text/same';
import type { Change } from '../change';
import { type AnyRow, rulesOf } from '../rules';
import {
  computerOf,
  joinSeen,
  lineageOf,
  makeStamp,
  type Stamp,
  type Stamps,
  tidyStamps,
  timeOfStamp,
  type Version,
  writerOf,
} from '../stamps';
import { conflictsIn, eraOf, isSetAside, wordsKnownTo } from './merge-states';
import { gistOf, partsOfRow, rowOfParts, ruleOfPart } from './parts';
import { shownOf, storedVersions, survivors, versionsOf } from './versions';

export interface Author {
  writer: string;
  /** In milliseconds since 1970. */
  time: number;
  /** ARGUS's own edit comes just after the value that it replaces, so it never beats what a user did elsewhere. */
  isAutomatic: boolean;
  /** What goes to the trash is only set aside. */
  setsAside: boolean;
  /** Whether the library has ever been synced. Until then, emptying the trash of what is set aside erases no copy. */
  isShared: boolean;
  /** A part whose conflict this edit ends, even if it leaves the value as it is. */
  resolves?: string;
}

const latestTime = (stamps: (Stamp | undefined)[]): number =>
  stamps.reduce((latest, stamp) => Math.max(latest, stamp ? timeOfStamp(stamp) : 0), 0);

/** Later than all that the row has. */
export function nextStamp({ parts = {}, edits = [], deletion, notice }: Stamps = {}, author: Author): Stamp {
  const held = Object.values(parts).flatMap((versions) => versions.map(({ stamp }) => stamp));
  const latest = latestTime([...held, ...edits, deletion?.stamp, notice?.stamp]);
  return makeStamp(Math.max(author.time, latest + 1), author.writer);
}

export const justAfter = (stamps: (Stamp | undefined)[], { writer }: Author): Stamp =>
  makeStamp(latestTime(stamps) + 1, writer);

const withStamps = ({ stamps: _, ...change }: Change, stamps: Stamps): Change => {
  const tidy = tidyStamps(stamps);
  return (tidy ? { ...change, stamps: tidy } : change) as Change;
};

/** The new row may differ from the edit's, where an open conflict has a version that outranks it. */
function stampParts(before: Change, after: Change, author: Author): { row: AnyRow; stamps: Stamps; isEdit: boolean } {
  const { table, id, stamps } = before;
  const [old, values] = [partsOfRow(table, before.row as AnyRow), partsOfRow(table, after.row as AnyRow)];
  const parts = new Map(Object.entries(stamps?.parts ?? {}));
  let [isEdit, isOutranked] = [false, false];
  for (const part of new Set([...old.keys(), ...values.keys(), ...parts.keys()])) {
    const value = values.get(part);
    if (part !== author.resolves && isSameValue(old.get(part), value)) continue;
    const rule = ruleOfPart(table, part);
    const held = versionsOf(stamps, part, old.get(part));
    const shown = shownOf(rule, held);
    const stamp = author.isAutomatic
      ? justAfter(
          held.map((each) => each.stamp),
          author,
        )
      : nextStamp(stamps, author);
    // Whoever corrects a quote again has not thereby thrown away what the other computer made of it.
    const waiting = shown.rivals.filter(
      (rival) =>
        rule.merge === 'choice' &&
        part !== author.resolves &&
        writerOf(rival.stamp) !== author.writer &&
        ![shown.value, value].some((known) => gistOf(rule, known) === gistOf(rule, rival.value)),
    );
    const version: Version = { stamp, value };
    if (rule.merge !== 'later')
      version.seen = joinSeen(...held.filter((each) => !waiting.includes(each)).map(lineageOf));
    if (author.isAutomatic && rule.merge === 'choice') version.isAutomatic = true;
    if (rule.merge === 'words') {
      const stretches = rewrite(shown.stretches, String(value ?? ''), stamp);
      version.spans = stretches.map(({ edit = stamp, start, text }) => [edit, start, text.length]);
    }
    const versions = survivors(rule, [...waiting, version]);
    parts.set(part, storedVersions(versions) ?? []);
    if (versions.length > 1) values.set(part, shownOf(rule, versions).value);
    isOutranked ||= versions.length > 1;
    isEdit ||= !author.isAutomatic && !rule.isMinor && (rule.isTyped?.(value ?? {}) ?? true);
  }
  const row = isOutranked ? rowOfParts(table, id, values) : (after.row as AnyRow);
  return { row, stamps: { ...stamps, parts: Object.fromEntries(parts) }, isEdit };
}

function stampErasure(before: Change | undefined, after: Change, { isShared }: Author): Change {
  if (!before?.row) return withStamps(after, before?.stamps ?? {});
  if (isSetAside(before) && !isShared && eraOf(before) === 0) return withStamps(after, {});
  return withStamps(after, { era: eraOf(before) + 1, erased: wordsKnownTo(before) });
}

/** A row that is made where one was erased begins the next era, with whatever stamps it brings. */
export function inNextEra(tombstone: Change | undefined, change: Change): Change {
  const { era, erased } = tombstone?.stamps ?? {};
  return era ? withStamps(change, { ...change.stamps, era: era + 1, erased }) : change;
}

/** `after`, with the stamps that it has once an edit has made it of `before`. */
export function stampEdit(before: Change | undefined, after: Change, author: Author): Change {
  if (!after.row) return stampErasure(before, after, author);
  // Two computers can make a row with an id that follows from its fields, so making it is an edit.
  const { row, stamps, isEdit } = before?.row
    ? stampParts(before, after, author)
    : {
        row: after.row,
        stamps: { ...inNextEra(before, withStamps(after, {})).stamps },
        isEdit: !!rulesOf(after.table).idOf,
      };
  if (isEdit) stamps.isStandIn = undefined;
  if (isEdit || (before?.trash && !after.trash))
    stamps.edits = joinSeen(stamps.edits, [nextStamp(before?.stamps, author)]);

  const { deletion } = stamps;
  if (!after.trash || author.setsAside || (before && isSetAside(before))) {
    if (deletion) stamps.deletion = { ...deletion, mark: deletion.mark ?? before?.trash };
  } else {
    const stamp = author.isAutomatic ? justAfter([deletion?.stamp], author) : nextStamp(stamps, author);
    stamps.deletion = { stamp, knew: joinSeen(deletion?.knew, stamps.edits) };
  }
  return withStamps({ ...after, row } as Change, stamps);
}

/**
 * Opens the conflicts of an earlier state again, for Undo. Other computers may have the edit that ended them, so each
 * version is written anew, as by a writer of its own.
 */
export function reopenConflicts(earlier: Change, current: Change, author: Author): Change {
  const { table, id } = current;
  const values = partsOfRow(table, current.row as AnyRow);
  const parts = { ...current.stamps?.parts };
  const time = timeOfStamp(nextStamp(current.stamps, author));
  const open = conflictsIn(earlier).filter(({ part }) => ruleOfPart(table, part).merge !== 'later');
  for (const { part, rivals } of open) {
    const seen = joinSeen(...versionsOf(current.stamps, part, values.get(part)).map(lineageOf));
    parts[part] = rivals.map(({ stamp, value }, index) => ({
      stamp: makeStamp(time + index, computerOf(stamp) + digest(stamp, time).slice(-6)),
      seen,
      value,
    }));
    values.set(part, shownOf(ruleOfPart(table, part), parts[part]).value);
  }
  if (open.length === 0) return current;
  return withStamps({ ...current, row: rowOfParts(table, id, values) } as Change, { ...current.stamps, parts });
}
