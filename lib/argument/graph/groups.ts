import type { Capture } from '@/lib/model/capture';
import { type Filing, subtopicsOf } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';

/** A theme, a subtopic, the captures that are under no claim, or a run of a large group's captures. */
export interface Group {
  id: string;
  name: string;
  filedAs: { themeId?: string; subtopicId?: string };
  /** All that it holds at any depth, oldest first within a subtopic. */
  captures: Capture[];
  /** Empty where it holds its captures itself. */
  groups: Group[];
}

/** No group has more members than this, so opening one never floods the picture. */
const MAX_MEMBERS = 60;

/** A closed group has a larger label than a capture, and takes the room of about this many. */
const CLOSED_COST = 3;

const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

/** Runs count from the oldest capture, so a new one changes only the last. */
export function runsOf(groupId: string, captures: Capture[], filedAs: Group['filedAs'], skipped = 0): Group[] {
  if (captures.length <= MAX_MEMBERS) return [];
  let length = MAX_MEMBERS;
  while (captures.length > length * MAX_MEMBERS) length *= MAX_MEMBERS;
  return Array.from({ length: Math.ceil(captures.length / length) }, (_, index) => {
    const run = captures.slice(index * length, (index + 1) * length);
    const start = skipped + index * length;
    return {
      id: `${groupId}#${start}+${length}`,
      name: `${start + 1}–${start + run.length}, from ${DAY.format(new Date(run[0]?.createdAt ?? 0))}`,
      filedAs,
      captures: run,
      groups: runsOf(groupId, run, filedAs, start),
    };
  });
}

/** The themes that hold any of these captures. */
export function groupCaptures(filing: Pick<Filing, 'themes' | 'subtopics'>, captures: Capture[]): Group[] {
  const oldestFirst = captures.toSorted((a, b) => (a.createdAt < b.createdAt ? -1 : 1));
  const bySubtopic = groupBy(oldestFirst, ({ subtopicId }) => subtopicId);
  return filing.themes.flatMap((theme) => {
    const groups = subtopicsOf(filing, theme.id).flatMap(({ id, name }) => {
      const held = bySubtopic.get(id);
      const filedAs = { subtopicId: id };
      return held ? [{ id, name, filedAs, captures: held, groups: runsOf(id, held, filedAs) }] : [];
    });
    const held = groups.flatMap((group) => group.captures);
    const { id, name } = theme;
    return held.length > 0 ? [{ id, name, filedAs: { themeId: id }, captures: held, groups }] : [];
  });
}

/**
 * Says of each visible group whether it is open. Earlier decisions stand. If there are more captures than `budget`,
 * the themes open together if they fit, and the smallest subtopics while half of that room is free.
 */
export function decideOpen(themes: Group[], earlier: Map<string, boolean>, budget: number): Map<string, boolean> {
  const decided = new Map(earlier);
  const extraCost = ({ groups, captures }: Group): number =>
    (groups.length * CLOSED_COST || captures.length) - CLOSED_COST;
  const allFit = themes.reduce((sum, { captures }) => sum + captures.length, 0) <= budget;
  let cost = themes.length * CLOSED_COST;

  function opens(group: Group, fits: boolean): boolean {
    const isAlone = cost === CLOSED_COST;
    if (!decided.has(group.id)) decided.set(group.id, allFit || fits || isAlone);
    if (decided.get(group.id)) cost += extraCost(group);
    return decided.get(group.id) === true;
  }

  // Two runs show whole, or a subtopic would snap shut at the capture that splits it.
  function openRuns({ groups: runs }: Group): void {
    for (const run of runs) if (opens(run, runs.length === 2 && run.groups.length === 0)) openRuns(run);
  }

  const themesFit = themes.reduce((sum, theme) => sum + extraCost(theme), cost) <= budget;
  const subtopics = themes.filter((theme) => opens(theme, themesFit)).flatMap(({ groups }) => groups);
  for (const subtopic of subtopics.sort((a, b) => a.captures.length - b.captures.length)) {
    if (opens(subtopic, cost + subtopic.captures.length <= budget / 2)) openRuns(subtopic);
  }
  return decided;
}
