// Stamps what an edit changed. The clock is hybrid, and each row's own: a stamp takes the time of day, unless the row
// has a later one already. So an edit always beats what it knew of, whichever computer's clock is wrong, and a clock
// that is years ahead affects only the rows that were edited by it.

import { rewrite } from '@/lib/text/authored-text';
import { digest } from '@/lib/text/digest';
import { isSameValue } from '@/lib/text/same';
import type { Change } from '../change';
import { isRandomId } from '../ids';
import { type AnyRow, rulesOf } from '../rules';
import {
  computerOf,
  hasSeen,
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
import { conflictsIn, eraOf, isSetAside, sessionOf, withFormerSessions, wordsKnownTo } from './merge-states';
import { gistOf, partsOfRow, rowOfParts, ruleOfPart } from './parts';
import { authoredText, shownOf, storedVersions, survivors, versionsOf } from './versions';

export interface Author {
  writer: string;
  /** In milliseconds since 1970. */
  time: number;
  /** ARGUS's own edit comes just after the value that it replaces, so it never beats what a user did elsewhere. */
  isAutomatic: boolean;
  /** What goes to the trash is only set aside. */
  setsAside: boolean;
  /** Whether the library has ever been synced. Until then, emptying its trash erases no other copy. */
  isShared: boolean;
  /** Whether it has taken in another's rows. Until then, what it has set aside may be live there. */
  hasMet: boolean;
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
      // A choice is written anew, so that another choice on another computer is a conflict again, and no deletion.
      const isChoice = part === author.resolves && !author.isAutomatic;
      const stretches = rewrite(isChoice ? [] : shown.stretches, String(value ?? ''), stamp);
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

function stampErasure(before: Change | undefined, after: Change, author: Author): Change {
  if (!before?.row) return withStamps(after, before?.stamps ?? {});
  if (isSetAside(before) && !author.hasMet && eraOf(before) === 0) return withStamps(after, {});
  if (author.isShared || eraOf(before) > 0)
    return withStamps(after, { era: eraOf(before) + 1, erased: wordsKnownTo(before) });
  const mark = before.trash ?? { at: new Date(author.time).toISOString(), listed: false };
  const knew = joinSeen(before.stamps?.deletion?.knew, before.stamps?.edits);
  return withStamps(after, { deletion: { stamp: nextStamp(before.stamps, author), knew, mark } });
}

/** A row that is made where one was erased begins the next era, with whatever stamps it brings. */
export function inNextEra(tombstone: Change | undefined, change: Change): Change {
  const { era, erased } = tombstone?.stamps ?? {};
  return era ? withStamps(change, { ...change.stamps, era: era + 1, erased }) : change;
}

/** `after`, with the stamps that it has once an edit has made it of `before`. */
export function stampEdit(before: Change | undefined, after: Change, author: Author): Change {
  const left = sessionOf(before) === sessionOf(after) || isRandomId(after.id) ? undefined : sessionOf(before);
  return withFormerSessions(stampState(before, after, author), before, left);
}

function stampState(before: Change | undefined, after: Change, author: Author): Change {
  if (!after.row) {
    const tombstone = stampErasure(before, after, author);
    return withStamps(tombstone, { ...tombstone.stamps, wasSpare: after.stamps?.wasSpare });
  }
  // Two computers can make a row with an id that follows from its fields, so making it is an edit.
  const { row, stamps, isEdit } = before?.row
    ? stampParts(before, after, author)
    : {
        row: after.row,
        stamps: { deletion: before?.stamps?.deletion, ...inNextEra(before, withStamps(after, {})).stamps },
        isEdit: !!(rulesOf(after.table).idOf ?? before?.stamps?.deletion),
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
    parts[part] = rivals.map((rival, index) => {
      const stamp = makeStamp(time + index, computerOf(rival.stamp) + digest(rival.stamp, time).slice(-6));
      if (ruleOfPart(table, part).merge !== 'words') return { stamp, seen, value: rival.value };
      // The words that only this version had are its new edit's, so the versions blend as they did.
      let end = 0;
      const spans = authoredText(rival).stretches.flatMap(
        ({ edit = stamp, start, text: { length } }): NonNullable<Version['spans']> => {
          const isOwn = rivals.some((other) => !hasSeen(lineageOf(other), edit));
          end += length;
          return length > 0 ? [isOwn ? [stamp, end - length, length] : [edit, start, length]] : [];
        },
      );
      return { stamp, seen, spans, value: rival.value };
    });
    values.set(part, shownOf(ruleOfPart(table, part), parts[part]).value);
  }
  if (open.length === 0) return current;
  return withStamps({ ...current, row: rowOfParts(table, id, values) } as Change, { ...current.stamps, parts });
}

/** Makes one version of words that blend without a clash. Until then each side's would keep what the other deleted. */
export function withBlendsKept(change: Change, author: Author): Change {
  const isBlend = ([part, versions]: [string, Version[]]): boolean => {
    const rule = ruleOfPart(change.table, part);
    const differ = versions.some(({ value }) => value !== versions[0]?.value);
    return rule.merge === 'words' && differ && shownOf(rule, versions).rivals.length === 0;
  };
  return Object.entries(change.stamps?.parts ?? {})
    .filter(isBlend)
    .reduce((state, [part]) => stampEdit(state, state, { ...author, isAutomatic: true, resolves: part }), change);
}
