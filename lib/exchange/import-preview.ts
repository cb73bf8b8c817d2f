// What the user chooses for an import, and what they are shown of it before and after.

import type { Capture } from '@/lib/model/capture';
import type { TableName } from '@/lib/model/tables';
import { counted } from '@/lib/text/excerpt';

export interface ImportChoices {
  /** The session that files are merged into. */
  sessionId: string;
  /** Each session file becomes a session of its own. All the files of highlights share one. */
  asNewSession: { session: boolean; highlights: boolean };
  /** Of a document that carries highlights. */
  take: 'both' | 'highlights' | 'text';
  themeId: string;
  textAs: 'chunks' | 'summary' | 'both';
  /** The files that can be read in two ways, and are to be read in the less likely one. */
  switchedIds: number[];
  /** The user's setting for PDFs. */
  keepsCopies: boolean;
}

/** The first of `count`. */
export interface Lines {
  lines: string[];
  count: number;
}

export type Additions = Partial<
  Record<TableName | 'summaries' | 'updatedSources' | 'placedCaptures' | 'taggedCaptures' | 'taggedSources', number>
>;

/** What one file would add, once the files before it are in. */
export interface FilePreview {
  /** What the file is read as, in words for the user. */
  format: string;
  /** What else it can be read as. */
  otherFormat?: string;
  /** Which of the choices bear on it. */
  asks: ('session' | 'highlights' | 'take' | 'text')[];
  added: Additions;
  /** What the library has of it already, and the like, in whole sentences. */
  remarks: string[];
  problem?: string;
  samples: Pick<Capture, 'id' | 'text' | 'title'>[];
  skipped: Lines;
  warnings: Lines;
  citeKeys: Lines;
  unattached: Lines;
}

export interface ImportOutcome {
  added: Additions;
  /** How many files added anything. */
  files: number;
  unrated: number;
  /** By a file's id: what went wrong in writing it. Its passages may be in, if only its summary failed. */
  problems: Map<number, string>;
  /** Names the step for `undo`. Absent where there is nothing to undo. */
  groupId?: string;
  isCancelled: boolean;
  /** What stopped the whole import, such as a full disk. */
  failure?: string;
}

const NOUNS: { [Kind in keyof Additions]: [one: string, many?: string] } = {
  captures: ['capture'],
  passages: ['passage'],
  summaries: ['summary', 'summaries'],
  sources: ['source'],
  copies: ['PDF'],
  privateNotes: ['private note'],
  themes: ['theme'],
  connections: ['connection'],
  claims: ['claim'],
  bearings: ['link to a claim', 'links to claims'],
  boardNodes: ['card on the board', 'cards on the board'],
};

export const addsAnything = (added: Additions): boolean => Object.values(added).some(Boolean);

export function sumOfAdditions(all: Additions[]): Additions {
  const sum: Record<string, number> = {};
  for (const [kind, count] of all.flatMap(Object.entries)) sum[kind] = (sum[kind] ?? 0) + count;
  return sum;
}

/** Such as "3 captures", the weightiest first. */
export function additionsOf(added: Additions): string[] {
  return Object.entries(NOUNS).flatMap(([kind, nouns]) => {
    const count = added[kind as keyof Additions];
    return count ? counted(count, ...nouns) : [];
  });
}

export function describeAdditions(added: Additions): string {
  if (!addsAnything(added)) return 'Nothing to add';
  const parts = additionsOf(added);
  if (added.updatedSources) parts.push(`details to ${counted(added.updatedSources, 'source')}`);
  if (added.taggedCaptures) parts.push(`tags to ${counted(added.taggedCaptures, 'capture')}`);
  if (added.taggedSources) parts.push(`tags to ${counted(added.taggedSources, 'source')}`);
  if (added.placedCaptures) parts.push(`the place in the PDF to ${counted(added.placedCaptures, 'capture')}`);
  return `Adds ${parts.join(', ') || 'details to what you have'}`;
}
