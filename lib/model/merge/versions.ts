// The versions of one part of a row: which of them outlive a merge, and what the row then shows.
import { type AuthoredText, blend, joinStretches, type WrittenStretch } from '@/lib/text/authored-text';
import { digest } from '@/lib/text/digest';
import { canonicalJson, isSameValue } from '@/lib/text/same';
import { MAX_QUOTE_LENGTH } from '../limits';
import { hasSeen, lineageOf, makeStamp, type Stamps, timeOfStamp, type Version } from '../stamps';
import { gistOf, type PartRule } from './parts';

/**
 * A value that was never edited, or only before version 4, is stamped by what it says. So two copies agree on it, and
 * two that differ are known to be strangers.
 */
const firstVersion = (value: unknown): Version => ({ stamp: makeStamp(0, digest(canonicalJson(value))), value });

export const isFirstVersion = ({ stamp }: Version): boolean => timeOfStamp(stamp) === 0;

/** Each with its value, given the value that the row shows. */
export function versionsOf(stamps: Stamps | undefined, part: string, shown: unknown): Version[] {
  const stored = stamps?.parts && Object.hasOwn(stamps.parts, part) ? stamps.parts[part] : undefined;
  if (!stored) return shown === undefined ? [] : [firstVersion(shown)];
  return stored.length > 1 ? stored : stored.map((version) => ({ ...version, value: shown }));
}

/** The reverse of `versionsOf`. */
export function storedVersions(versions: Version[]): Version[] | undefined {
  if (versions.length > 1) return versions;
  const lone = versions.filter((version) => !isFirstVersion(version)).map(({ value, ...version }) => version);
  return lone.length > 0 ? lone : undefined;
}

/** Equal stamps have equal values, unless a file was tampered with. Even then every computer must choose alike. */
function inOrder(versions: Version[]): Version[] {
  const sorted = versions.toSorted((a, b) => {
    const [first, second] = a.stamp === b.stamp ? [canonicalJson(a), canonicalJson(b)] : [a.stamp, b.stamp];
    return first < second ? -1 : 1;
  });
  const isPreferred = (stamp: string): boolean => versions.some((each) => each.stamp === stamp && each.isPreferred);
  return sorted
    .filter(({ stamp }, index) => sorted[index + 1]?.stamp !== stamp)
    .map((version) => (isPreferred(version.stamp) ? { ...version, isPreferred: true } : version));
}

/** It gives the same in any order and grouping, and the same again if any of them is added once more. */
export function survivors({ merge, noun }: PartRule<unknown>, versions: Version[]): Version[] {
  const all = inOrder(versions);
  if (merge !== 'later') return all.filter(({ stamp }) => !all.some(({ seen = [] }) => hasSeen(seen, stamp)));
  if (!all.every(isFirstVersion)) return all.slice(-1);
  // Nothing tells which is later, so the user is asked. Where that is not worth asking, a date's own order decides.
  return noun ? all : all.toSorted((a, b) => (canonicalJson(a.value) < canonicalJson(b.value) ? -1 : 1)).slice(-1);
}

export function authoredText(version: Version): AuthoredText {
  const text = typeof version.value === 'string' ? version.value : '';
  const spans = version.spans ?? [];
  const isTrue = spans.reduce((sum, [, , length]) => sum + length, 0) === text.length;
  let end = 0;
  const stretches = isTrue
    ? spans.map(([edit, start, length]): WrittenStretch => ({ edit, start, text: text.slice(end, (end += length)) }))
    : [{ edit: version.stamp, start: 0, text }];
  const lineage = lineageOf(version);
  return { stretches, hasSeen: (edit) => hasSeen(lineage, edit) };
}

export interface Shown {
  value: unknown;
  /** The versions that the user has to choose from, if there is a conflict. */
  rivals: Version[];
  /** Of words. */
  stretches: WrittenStretch[];
}

function shownWords(versions: Version[], latest: Version): Shown {
  let clashes = false;
  const { stretches } = versions.map(authoredText).reduce((ours, theirs) => {
    const blended = blend(ours, theirs);
    clashes ||= blended.clashes;
    return blended;
  });
  const text = joinStretches(stretches);
  if (versions.length > 1 && text.length > MAX_QUOTE_LENGTH)
    return { ...shownWords([latest], latest), rivals: versions };
  return { value: text || (latest.value === undefined ? undefined : ''), rivals: clashes ? versions : [], stretches };
}

export function shownOf(rule: PartRule<unknown>, versions: Version[]): Shown {
  const latest = versions.at(-1);
  const plainly = (value: unknown, rivals: Version[] = []): Shown => ({ value, rivals, stretches: [] });
  if (!latest) return plainly(undefined);
  if (rule.merge === 'words') return shownWords(versions, latest);
  if (versions.every(({ value }) => isSameValue(value, latest.value))) return plainly(latest.value);
  if (rule.merge === 'union') return plainly([...new Set(versions.flatMap(({ value }) => value ?? []))]);

  const isOvertaken = ({ isAutomatic, seen = [] }: Version): boolean =>
    !!(isAutomatic && rule.isOnlyTidied) &&
    versions.some((other) => !other.isAutomatic && seen.every((stamp) => hasSeen(other.seen ?? [], stamp)));
  const standing = versions.filter((version) => !isOvertaken(version));
  const typed = standing.filter(({ value, isAutomatic }) => rule.isTyped?.(value ?? {}) ?? !isAutomatic);
  const rankOf = ({ value }: Version): number => rule.rankOf?.(value ?? {}) ?? 0;
  const highest = Math.max(...standing.map(rankOf));
  const contenders = typed.length > 0 ? typed : standing.filter((version) => rankOf(version) === highest);
  const shown = contenders.findLast((version) => !isFirstVersion(version) || version.isPreferred) ?? contenders.at(-1);
  const disagree = new Set(contenders.map(({ value }) => gistOf(rule, value))).size > 1;
  return plainly(shown?.value, disagree && (typed.length > 0 || rule.isTyped) ? contenders : []);
}

/** What choosing one rival gives. Of words, that is its wording where they clash, with every other edit that does not. */
export function valueIfChosen({ merge }: PartRule<unknown>, rivals: Version[], chosen: Version): unknown {
  if (merge !== 'words') return chosen.value;
  const others = rivals.filter((rival) => rival !== chosen).map(authoredText);
  const { stretches } = others.reduce((ours, theirs) => blend(ours, theirs, { takesOurs: true }), authoredText(chosen));
  const text = joinStretches(stretches);
  return text.length > MAX_QUOTE_LENGTH ? chosen.value : text;
}
