// A row is merged part by part. A part is a field, a group of fields that only make sense together, or one entry of a
// record, such as `csl.title`. Each tag is a part of its own.

import { digest } from '@/lib/text/digest';
import { canonicalJson, isSameValue } from '@/lib/text/same';
import { type Wording, wordingSchema } from '../capture';
import type { Relation } from '../connection';
import type { AnyRow } from '../rules';
import { ORIGINS, type Origin } from '../source';
import type { TableName } from '../tables';
import { type Tagged, type TagStates, tagStatesOf, withTagStates } from '../tag';

export interface PartRule<Value = never> {
  /**
   * What becomes of two edits that did not know of each other. `words` are blended, a `union` has the items of both,
   * and of a `choice` the later is shown while the other waits for the user.
   */
  merge: 'later' | 'words' | 'choice' | 'union';
  fields?: string[];
  /** What a conflict calls it. A part without one is never listed. */
  noun?: string;
  /** Layout or bookkeeping. Changing it does not bring back a row that another computer has deleted. */
  isMinor?: boolean;
  /** Of a choice: whether a person typed it, which outranks whatever ARGUS found out. */
  isTyped?(value: Value): boolean;
  /** Of a choice: ARGUS's own edits never change its gist, so they do not count against a user's edit of the same version. */
  isOnlyTidied?: boolean;
  /** Of a choice: among values that nobody typed, one of the highest rank is shown. */
  rankOf?(value: Value): number;
  /** Of a choice: two values are in conflict only where this differs. */
  gistOf?(value: Value): unknown;
}

/** One variable of a source's record. */
export interface Variable {
  value?: unknown;
  isCorrected?: true;
  origin?: Origin;
}

const later = (noun?: string, ...fields: string[]): PartRule => ({ merge: 'later', noun, fields });
const minor = (...fields: string[]): PartRule => ({ merge: 'later', isMinor: true, fields });
const words = (noun: string): PartRule => ({ merge: 'words', noun });
const choice = (noun: string): PartRule => ({ merge: 'choice', noun });
const UNION: PartRule = { merge: 'union', isMinor: true };

/** Two wordings of a quote are never blended, since the result would be nobody's words. */
const WORDING: PartRule<Wording & { correction?: object }> = {
  ...choice('Quote'),
  fields: [...Object.keys(wordingSchema.shape), 'correction'],
  isOnlyTidied: true,
  isTyped: ({ correction }) => correction !== undefined,
  gistOf: ({ text, locator, correction }) => [text, correction && locator],
};

const VARIABLE: PartRule<Variable> = {
  ...choice('Source'),
  isTyped: ({ isCorrected }) => !!isCorrected,
  rankOf: ({ origin = 'page' }) => ORIGINS.indexOf(origin),
  gistOf: ({ value, isCorrected }) => isCorrected && [value],
};

/** Taking a tag off is no reason to bring back a row that another computer has deleted. */
const TAG: PartRule<unknown> = { merge: 'later', isTyped: (name) => typeof name === 'string' };

const relation = (field: string): PartRule<Relation> => ({
  ...choice('Label'),
  fields: [field, 'label'],
  isTyped: ({ label }) => label !== undefined,
  gistOf: ({ label }) => label,
});

const EVERYWHERE = ['createdAt', 'updatedAt', 'importedId', 'exportedId', 'sessionId', 'sourceId', 'order'];

/** A name that ends in a dot stands for each entry of that record. A field that is not here takes the later value. */
const PARTS: Partial<Record<TableName, Record<string, PartRule>>> = {
  sessions: { name: choice('Session name') },
  themes: { name: choice('Theme name') },
  subtopics: { name: choice('Subtopic name'), place: minor('themeId', 'sessionId') },
  sources: {
    citeKey: choice('Cite key'),
    'csl.': VARIABLE,
    keys: UNION,
    urls: UNION,
    formerKeys: UNION,
    unexportedKeys: UNION,
    titleKeys: UNION,
    apartFrom: UNION,
    'absorbed.': minor(),
    'tags.': TAG,
    notices: minor(),
    kind: minor(),
    keyExported: minor(),
  },
  captures: {
    place: later('Filing', 'sessionId', 'themeId', 'subtopicId'),
    wording: WORDING,
    sourceId: { ...minor(), noun: 'Source of a quote' },
    weight: later('Weight'),
    flagged: later('Flag'),
    'tags.': TAG,
  },
  connections: { ends: later(undefined, 'sessionId', 'fromId', 'toId'), relation: relation('relationship') },
  claims: { text: words('Claim') },
  bearings: { relation: later('Link to a claim') },
  boardNodes: {
    'fields.': words('Board card'),
    place: minor('x', 'y', 'sectionId'),
    size: minor('width', 'height'),
    collapsed: minor(),
    standsAlone: minor(),
  },
  boardConnectors: { ends: later(undefined, 'fromId', 'toId'), relation: relation('type') },
  privateNotes: { text: words('Private note'), subject: minor('captureId', 'sourceId') },
  placements: { place: minor('captureId', 'subtopicId', 'themeId', 'x', 'y') },
  filedSources: { place: later(undefined, 'sessionId', 'themeId') },
  passages: { place: minor('filedSourceId', 'sessionId', 'themeId', 'sourceId', 'order') },
  exchanges: { place: minor('sessionId', 'themeId'), sent: minor('excerpts', 'excerptIds') },
};

const recordOf = (part: string): string => part.slice(0, part.indexOf('.') + 1);

export function ruleOfPart(table: TableName, part: string): PartRule<unknown> {
  const [rules = {}, name] = [PARTS[table], recordOf(part) || part];
  const rule = Object.hasOwn(rules, name) && rules[name];
  return (rule || (EVERYWHERE.includes(part) ? minor() : later())) as PartRule<unknown>;
}

/** By part, its value. A part that the row lacks is left out. */
export function partsOfRow(table: TableName, { id, ...row }: AnyRow): Map<string, unknown> {
  const fields = new Map(Object.entries(row).filter(([, value]) => value !== undefined));
  const parts = new Map<string, unknown>();
  for (const [name, rule] of Object.entries(PARTS[table] ?? {})) {
    const present = rule.fields?.filter((field) => fields.has(field)) ?? [];
    if (present.length > 0) parts.set(name, Object.fromEntries(present.map((field) => [field, row[field]])));
    for (const field of present) fields.delete(field);
    if (rule === TAG) {
      for (const [id, state] of tagStatesOf(row as Tagged)) parts.set(name + id, state);
      fields.delete('tags');
      fields.delete('removedTags');
    }
    if (!recordOf(name) || rule === TAG) continue;
    const record = Object(row[name.slice(0, -1)]) as Record<string, unknown>;
    const corrected = rule === VARIABLE ? ((row.corrected as string[] | undefined) ?? []) : [];
    const origins = new Map<string, unknown>(rule === VARIABLE ? Object.entries(Object(row.origins)) : []);
    for (const key of new Set([...Object.keys(record), ...corrected, ...origins.keys()])) {
      const value = Object.hasOwn(record, key) ? record[key] : undefined;
      const [isCorrected, origin] = [corrected.includes(key) || undefined, origins.get(key)];
      if (value !== undefined || isCorrected || origin)
        parts.set(name + key, rule === VARIABLE ? { value, isCorrected, origin } : value);
    }
    fields.delete(name.slice(0, -1));
    fields.delete('corrected');
    fields.delete('origins');
  }
  return new Map([...parts, ...fields]);
}

/** The reverse of `partsOf`. */
export function rowOfParts(table: TableName, id: string, parts: Map<string, unknown>): AnyRow {
  const names = Object.keys(PARTS[table] ?? {}).filter((name) => recordOf(name) && ruleOfPart(table, name) !== TAG);
  const records = new Map(names.map((name): [string, [string, unknown][]] => [name, []]));
  const fields: [string, unknown][] = [];
  const corrected: string[] = [];
  const origins: [string, unknown][] = [];
  const tags: TagStates = new Map();
  for (const [part, value] of parts) {
    const [rule, key] = [ruleOfPart(table, part), part.slice(recordOf(part).length)];
    if (value === undefined) continue;
    if (rule === VARIABLE && (value as Variable).isCorrected) corrected.push(key);
    if (rule === VARIABLE && (value as Variable).origin) origins.push([key, (value as Variable).origin]);
    const entry = rule === VARIABLE ? (value as Variable).value : value;
    if (rule === TAG) tags.set(key, value as string | false);
    else if (rule.fields?.length) fields.push(...Object.entries(Object(value)));
    else if (entry !== undefined) (records.get(recordOf(part)) ?? fields).push([key, entry]);
  }
  for (const [name, entries] of records)
    if (entries.length > 0 || name !== 'absorbed.') fields.push([name.slice(0, -1), Object.fromEntries(entries)]);
  if (origins.length > 0) fields.push(['origins', Object.fromEntries(origins)]);
  if (corrected.length > 0) fields.push(['corrected', corrected.sort()]);
  return { ...Object.fromEntries(fields), ...withTagStates({}, tags), id };
}

export function gistOf({ gistOf }: PartRule<unknown>, value: unknown): string {
  return canonicalJson(gistOf ? gistOf(value ?? {}) : value);
}

/** By each part that differs, a digest of what it says now. */
export function changedParts(table: TableName, before: AnyRow, after: AnyRow): Record<string, string> {
  const [old, values] = [partsOfRow(table, before), partsOfRow(table, after)];
  const changed = [...new Set([...old.keys(), ...values.keys()])].filter(
    (part) => !isSameValue(old.get(part), values.get(part)),
  );
  return Object.fromEntries(changed.map((part) => [part, digestOfChoice(table, part, values.get(part))]));
}

function digestOfChoice(table: TableName, part: string, value: unknown): string {
  const rule = ruleOfPart(table, part);
  return rule.merge === 'choice' ? digest(gistOf(rule, value)) : '';
}

/**
 * For Undo: the row with the earlier values of the parts that one edit changed. A choice that has been made anew since
 * stays, or half of one correction would be left with half of another.
 */
export function withEarlierParts(
  table: TableName,
  row: AnyRow,
  earlier: AnyRow,
  changed: Record<string, string>,
): AnyRow {
  const [values, old] = [partsOfRow(table, row), partsOfRow(table, earlier)];
  for (const [part, left] of Object.entries(changed))
    if (digestOfChoice(table, part, values.get(part)) === left) values.set(part, old.get(part));
  return rowOfParts(table, row.id, values);
}
