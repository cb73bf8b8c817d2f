// What the check found in a draft, sorted for a reader: the gravest kind first, and each finding under one kind.
import {
  type CheckedDraft,
  type CheckedQuotation,
  CITATION_WORDS,
  type FlaggedCitation,
  type UnquotedRun,
} from './checked-draft';
import type { Draft } from './draft';

export type DraftFinding = CheckedQuotation | FlaggedCitation | UnquotedRun;

export const FINDING_KINDS = {
  altered: { words: 'Altered', gravity: 'fault' },
  wrong_source: { words: CITATION_WORDS.wrong_source, gravity: 'fault' },
  wrong_page: { words: CITATION_WORDS.wrong_page, gravity: 'fault' },
  retracted: { words: CITATION_WORDS.retracted, gravity: 'fault' },
  unquoted: { words: 'No quotation marks', gravity: 'doubt' },
  unknown_source: { words: CITATION_WORDS.unknown_source, gravity: 'doubt' },
  unknown: { words: 'Unknown', gravity: 'open' },
  unchecked: { words: 'Exact, citation not checked', gravity: 'open' },
  exact: { words: 'Exact', gravity: 'fine' },
} as const;
export type FindingKind = keyof typeof FINDING_KINDS;

const BY_GRAVITY = Object.keys(FINDING_KINDS) as FindingKind[];

/** All that is true of a finding, the gravest first. */
export function kindsOfFinding(finding: DraftFinding): [FindingKind, ...FindingKind[]] {
  if ('problem' in finding) return [finding.problem];
  if ('wordCount' in finding) return ['unquoted'];
  const { state, citation, original } = finding;
  const others = [citation.verdict, original?.notice === 'retraction' && 'retracted'];
  const [gravest = state, ...rest] = BY_GRAVITY.filter((kind) => kind === state || others.includes(kind));
  return [gravest, ...rest];
}

/** What else is true of a finding, to follow the name of its gravest kind. */
export const lesserKindsOf = (finding: DraftFinding): string[] =>
  kindsOfFinding(finding)
    .slice(1)
    .map((kind) => (kind === 'exact' ? 'words are exact' : FINDING_KINDS[kind].words.toLowerCase()));

/** Exact words are no reason to trust a citation that is missing, or that the check could not tie to them. */
function groupOf(finding: DraftFinding): FindingKind {
  const [kind] = kindsOfFinding(finding);
  return kind === 'exact' && 'citation' in finding && finding.citation.right ? 'unchecked' : kind;
}

/** Exact words with a faulty citation are in another group, so the last one has fewer than the summary counts. */
export const headingOfGroup = (kind: FindingKind): string =>
  kind === 'exact' ? 'Exact, no problem' : FINDING_KINDS[kind].words;

/** Only the kinds that have any, each in the order of the draft. */
export function groupFindings(checked: CheckedDraft): { kind: FindingKind; findings: DraftFinding[] }[] {
  const all = [...checked.quotations, ...checked.citations, ...checked.runs].sort((a, b) => a.line - b.line);
  return BY_GRAVITY.map((kind) => ({ kind, findings: all.filter((each) => groupOf(each) === kind) })).filter(
    ({ findings }) => findings.length > 0,
  );
}

/** As the draft's Markdown has them. */
export const wordsOfFinding = (finding: DraftFinding): string =>
  'quote' in finding ? finding.quote : 'text' in finding ? finding.text : finding.cited;

/** "Line 3" or "Paragraph 3". */
export const placeInDraft = (format: Draft['format'], line: number): string =>
  `${format === 'word' ? 'Paragraph' : 'Line'} ${line}`;
