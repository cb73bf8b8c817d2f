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

/** A tombstone without an era is from before stamps, or of a row that only an Undo took away. It erases no other copy. */
export const eraOf = ({ row, stamps }: Change): number => stamps?.era ?? (row ? 0 : -1);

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

  const [ourDeletion, theirDeletion] = [deletionOf(ours), deletionOf(theirs)];
  const last = greater(ourDeletion, theirDeletion, ({ stamp, mark }) => stamp + canonicalJson(mark));
  const stamps: Stamps = {
    ...ourStamps,
    parts: Object.fromEntries(parts),
    edits: joinSeen(ourStamps.edits, theirStamps.edits),
    deletion: last && { ...last, knew: joinSeen(ourDeletion?.knew, theirDeletion?.knew) },
    notice: greater(ourStamps.notice, theirStamps.notice, ({ stamp }) => stamp),
  };
  const setAside = isSetAside(ours) && isSetAside(theirs) ? greater(ours.trash, theirs.trash, String) : undefined;
  return withPresence({ table, id, row: rowOfParts(table, id, values) } as Change, stamps, setAside);
}

/**
 * Gives `ours` itself where the other adds nothing. `prefersOurs` is for a restore: of two values from before stamps,
 * the library goes on showing its own until the user has chosen.
 */
export function mergeStates(ours: Change | undefined, theirs: Change, { prefersOurs = false } = {}): Change {
  if (!ours) return theirs;
  if (isSameValue(ours, theirs)) return ours;
  const lead = rankOf(ours) - rankOf(theirs);
  let merged = lead < 0 ? theirs : ours;
  if (lead === 0)
    merged =
      ours.row && theirs.row
        ? mergeRows(ours, theirs, prefersOurs)
        : { ...ours, redirect: greater(ours.redirect, theirs.redirect, String) };
  const erased = joinSeen(ours.stamps?.erased, theirs.stamps?.erased);
  if (erased.length > 0) merged = { ...merged, stamps: { ...merged.stamps, erased } };
  return isSameValue(merged, ours) ? ours : merged;
}

function wordVersions({ table, row, stamps }: Change): Version[] {
  const parts = row ? partsOfRow(table, row as AnyRow) : new Map<string, unknown>();
  return [...new Set([...parts.keys(), ...Object.keys(stamps?.parts ?? {})])]
    .filter((part) => ruleOfPart(table, part).merge === 'words')
    .flatMap((part) => versionsOf(stamps, part, parts.get(part)));
}

/** Every edit of the row's typed words that this state knows of. */
export const wordsKnownTo = (change: Change): Seen =>
  joinSeen(change.stamps?.erased, ...wordVersions(change).map(lineageOf));

/** What was typed into a row on one computer while another erased it. The words that both knew stay erased. */
export function wordsLostTo(merged: Change, state: Change): string {
  if (rankOf(state) >= rankOf(merged)) return '';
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
