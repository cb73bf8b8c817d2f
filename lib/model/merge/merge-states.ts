// The one merge, behind restore and sync. It takes two states of a row and gives one. The result is the same in any
// order and grouping, and however often a state is merged, so files may arrive as they please.
//
// A laptop weighs a capture red and deletes it. A desktop flags it meanwhile. The weight and the flag are two parts, so
// each keeps its later value. The deletion did not know of the flag, so the capture is live: red, and flagged.

import { canonicalJson, isSameValue } from '@/lib/text/same';
import type { Change } from '../change';
import type { AnyRow } from '../rules';
import { hasSeen, joinSeen, lineageOf, type Seen, type Stamps, tidyStamps, type Version } from '../stamps';
import { partsOfRow, rowOfParts, ruleOfPart } from './parts';
import { authoredText, isFirstVersion, type Shown, shownOf, storedVersions, survivors, versionsOf } from './versions';

/** A tombstone that was made before its library was ever synced has no era, and so gives way to any copy of the row. */
export const eraOf = ({ row, stamps }: Change): number => stamps?.era ?? (row ? 0 : -1);

/** Not so a tombstone from before stamps, or of a row that only an Undo took away. */
export const isErasureOfCopies = ({ row, stamps }: Change): boolean => !row && !!(stamps?.era ?? stamps?.deletion);

const rankOf = (change: Change): number => eraOf(change) * 2 - (change.stamps?.isStandIn ? 1 : 0);

export function isDeleted({ deletion, edits = [] }: Stamps = {}): boolean {
  return !!deletion && edits.every((edit) => hasSeen(deletion.knew, edit));
}

/** In the trash here, from before stamps or by an Undo, which is no reason to delete it anywhere else. */
export const isSetAside = ({ trash, stamps }: Change): boolean => !!trash && !isDeleted(stamps);

function greater<Value>(
  a: Value | undefined,
  b: Value | undefined,
  keyOf: (value: Value) => string,
): Value | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  return keyOf(a) + canonicalJson(a) < keyOf(b) + canonicalJson(b) ? b : a;
}

function deletionOf({ trash, stamps }: Change): Stamps['deletion'] {
  return stamps?.deletion && { ...stamps.deletion, mark: stamps.deletion.mark ?? trash };
}

function joinDeletions(ours: Change, theirs: Change): Stamps['deletion'] {
  const [a, b] = [deletionOf(ours), deletionOf(theirs)];
  const last = greater(a, b, ({ stamp, mark }) => stamp + canonicalJson(mark));
  return last && { ...last, knew: joinSeen(a?.knew, b?.knew) };
}

/** Whether it is in the trash follows from its stamps. */
function withPresence(change: Change, stamps: Stamps, setAside: Change['trash']): Change {
  const { mark, ...deletion } = stamps.deletion ?? { stamp: '', knew: [] };
  const isGone = isDeleted(stamps) && mark;
  const [trash, tidy] = [isGone ? mark : setAside, tidyStamps(isGone ? { ...stamps, deletion } : stamps)];
  return { ...change, ...(trash && { trash }), ...(tidy && { stamps: tidy }) };
}

function mergeRows(ours: Change, theirs: Change, prefersOurs: boolean): Change {
  const { table, id } = ours;
  const [a, b] = [partsOfRow(table, ours.row as AnyRow), partsOfRow(table, theirs.row as AnyRow)];
  const [ourStamps = {}, theirStamps = {}] = [ours.stamps, theirs.stamps];
  const stamped = new Set(Object.keys({ ...ourStamps.parts, ...theirStamps.parts }));
  const values = new Map<string, unknown>();
  const parts: [string, Version[]][] = [];
  for (const part of new Set([...a.keys(), ...b.keys(), ...stamped])) {
    values.set(part, a.get(part));
    if (!stamped.has(part) && isSameValue(a.get(part), b.get(part))) continue;
    const rule = ruleOfPart(table, part);
    const own = versionsOf(ourStamps, part, a.get(part)).map(
      (version, _, { length }): Version =>
        prefersOurs && length === 1 && isFirstVersion(version) ? { ...version, isPreferred: true } : version,
    );
    const versions = survivors(rule, [...own, ...versionsOf(theirStamps, part, b.get(part))]);
    values.set(part, shownOf(rule, versions).value);
    const stored = storedVersions(versions);
    if (stored) parts.push([part, stored]);
  }

  const stamps: Stamps = {
    ...ourStamps,
    parts: Object.fromEntries(parts),
    edits: joinSeen(ourStamps.edits, theirStamps.edits),
    deletion: joinDeletions(ours, theirs),
    notice: greater(ourStamps.notice, theirStamps.notice, ({ stamp }) => stamp),
  };
  const setAside = isSetAside(ours) && isSetAside(theirs) ? greater(ours.trash, theirs.trash, String) : undefined;
  return withPresence({ table, id, row: rowOfParts(table, id, values) } as Change, stamps, setAside);
}

/**
 * A copy that never heard of an erasure has the row from before it. Once the row has been made again, that copy's edits
 * count again, and it is better than a stand-in. This is the one place where order matters: it is lost on a computer that
 * takes in the tombstone first. The libraries still agree, since each sends on what it has.
 */
function inEraOf(later: Change, change: Change): Change {
  if (!later.row || !change.row || eraOf(change) >= eraOf(later) || sessionOf(change) !== sessionOf(later))
    return change;
  const { trash, stamps: { deletion, ...stamps } = {}, ...state } = change;
  return { ...state, stamps: { ...stamps, era: eraOf(later) } } as Change;
}

export const sessionOf = (change: Change | undefined): string | undefined =>
  (change?.row as { sessionId?: string } | undefined)?.sessionId;

/** With the former sessions of these other states too, and any that is named. */
export function withFormerSessions(change: Change, ...others: (Change | string | undefined)[]): Change {
  const ids = [change, ...others].flatMap((each) =>
    typeof each === 'string' ? each : (each?.stamps?.formerSessionIds ?? []),
  );
  return ids.length > 0
    ? { ...change, stamps: { ...change.stamps, formerSessionIds: [...new Set(ids)].sort() } }
    : change;
}

/**
 * Gives `ours` itself where the other adds nothing. `prefersOurs` is for a restore: of two values from before stamps,
 * the library goes on showing its own until the user has chosen.
 */
export function mergeStates(ours: Change | undefined, theirs: Change, { prefersOurs = false } = {}): Change {
  if (!ours) return theirs;
  if (isSameValue(ours, theirs)) return ours;
  const [a, b] = [inEraOf(theirs, ours), inEraOf(ours, theirs)];
  const lead = rankOf(a) - rankOf(b);
  let merged = lead < 0 ? b : a;
  if (lead === 0)
    merged =
      ours.row && theirs.row
        ? mergeRows(a, b, prefersOurs)
        : { ...ours, redirect: greater(ours.redirect, theirs.redirect, String) };
  // The other library may have come by the row on its own, as by importing the same file. So it goes only to the trash.
  if ([ours, theirs].some((state) => eraOf(state) < 0 && state.stamps?.deletion) && eraOf(merged) <= 0) {
    const { trash, stamps, ...state } = merged;
    const joined = { ...stamps, deletion: joinDeletions(ours, theirs) };
    merged = state.row ? withPresence(state as Change, joined, undefined) : { ...merged, stamps: joined };
  }
  const erased = joinSeen(ours.stamps?.erased, theirs.stamps?.erased);
  if (erased.length > 0) merged = { ...merged, stamps: { ...merged.stamps, erased } };
  merged = withFormerSessions(merged, ours, theirs);
  return isSameValue(merged, ours) ? ours : merged;
}

function wordVersions({ table, row, stamps }: Change): Version[] {
  const parts = row ? partsOfRow(table, row as AnyRow) : new Map<string, unknown>();
  return [...new Set([...parts.keys(), ...Object.keys(stamps?.parts ?? {})])]
    .filter((part) => ruleOfPart(table, part).merge === 'words')
    .flatMap((part) => versionsOf(stamps, part, parts.get(part)));
}

/** Every edit that this state knows of, by the user or to the row's typed words. */
export const wordsKnownTo = (change: Change): Seen =>
  joinSeen(change.stamps?.erased, change.stamps?.edits, ...wordVersions(change).map(lineageOf));

/** What was typed into a row on one computer while another erased it. The words that both knew stay erased. */
export function wordsLostTo(merged: Change, state: Change): string {
  if (!state.row || (merged.row && eraOf(state) >= eraOf(merged))) return '';
  const known = wordsKnownTo(merged);
  const unknown = wordVersions(state).map((version) =>
    authoredText(version)
      .stretches.map(({ text, edit = '' }) => (hasSeen(known, edit) ? '\0' : text))
      .join('')
      .split(/\0+/),
  );
  return [...new Set(unknown.flat().map((words) => words.trim()))].filter(Boolean).join(' … ');
}

/** The parts in which the user has to choose. */
export function conflictsIn({ table, row, trash, stamps }: Change): (Shown & { part: string })[] {
  return Object.entries(row && !trash ? (stamps?.parts ?? {}) : {})
    .filter(([, versions]) => versions.length > 1)
    .map(([part, versions]) => ({ part, ...shownOf(ruleOfPart(table, part), versions) }))
    .filter(({ rivals }) => rivals.length > 0);
}

export const needsAttention = (change: Change): boolean =>
  (!!change.stamps?.notice?.text && !change.trash?.mergedInto) || conflictsIn(change).length > 0;
