// What the check says of a draft, and the sentences in which the screen, the report and the command line say it.
import { pagesOf } from '@/lib/documents/kinds';
import type { Locator } from '@/lib/model/locator';
import type { WorkNotice } from '@/lib/model/source';
import type { ListedText } from '@/lib/search/text-library';
import { NOTICE_WORDS } from '@/lib/sources/standing';
import { counted } from '@/lib/text/excerpt';

/** Where the library has some words. */
export interface Provenance {
  /** A `text` is a whole text, and a `title` that of a source. */
  kind: 'capture' | 'claim' | 'text' | 'title';
  /** Of the capture, the claim, the listed text or the source. */
  id: string;
  sourceId?: string;
  title: string;
  /** Such as "Oak & Elm, 2019", or else its title. */
  label: string;
  notice?: WorkNotice['kind'];
  locator: Locator;
  /** The words as that text has them. With `copy` and `locator`, it opens the copy at them. */
  anchor: { exact: string; prefix: string; suffix: string };
  copy?: ListedText['copy'];
  /** In an imported file, which may have no copy. */
  passageId?: string;
}

export interface CheckedCitation {
  /** It is `none` also where the check cannot tell whose citation it is, or whether it is right. */
  verdict: 'right' | 'wrong_source' | 'wrong_page' | 'unknown_source' | 'none';
  /** What the draft cites, in the form that it uses there. */
  cited?: string;
  /** The citation to copy, in that form. It is there where the words were found and the verdict is not `right`. */
  right?: string;
  /** What is wrong, as a sentence. */
  reason?: string;
}

/** Some words of a draft. */
interface Placed {
  /** In the file, counted from 1. In Word it counts paragraphs. */
  line: number;
}

export type CheckedQuotation = Placed & {
  /** As the draft's Markdown has it, without its marks. */
  quote: string;
  citation: CheckedCitation;
  /** What is wrong where the difference does not show it. Of an exact quotation, what is worth a second look. */
  reason?: string;
} & (
    | { state: 'unknown'; original?: undefined; trueWords?: undefined }
    | { state: 'exact' | 'altered'; original: Provenance; trueWords: string }
  );

/** A citation of a source that the library lacks or that has been retracted, which no quotation's verdict covers. */
export interface FlaggedCitation extends Placed {
  problem: 'unknown_source' | 'retracted';
  cited: string;
  sourceId?: string;
  reason: string;
}

/** Twelve or more of a source's words in a row, with no quotation marks. */
export interface UnquotedRun extends Placed {
  /** As the draft's Markdown has them. */
  text: string;
  wordCount: number;
  original: Provenance;
  citation: CheckedCitation;
}

/** Each list is in the order of the draft. */
export interface CheckedDraft {
  quotations: CheckedQuotation[];
  citations: FlaggedCitation[];
  runs: UnquotedRun[];
}

export const STATES = ['altered', 'unknown', 'exact'] as const;

/** Nothing, for a verdict that needs no word. */
export const CITATION_WORDS: Record<CheckedCitation['verdict'] | FlaggedCitation['problem'], string> = {
  wrong_source: 'Wrong source',
  wrong_page: 'Wrong page',
  unknown_source: 'Source not in library',
  retracted: 'Retracted source',
  right: '',
  none: '',
};

/** What must be mended before the draft goes out. */
export const isFaulty = ({ state, citation }: CheckedQuotation): boolean =>
  state === 'altered' || citation.verdict === 'wrong_source' || citation.verdict === 'wrong_page';

/** What the library cannot vouch for. */
export const isUnverified = ({ state, citation }: CheckedQuotation): boolean =>
  state === 'unknown' || citation.verdict === 'unknown_source';

/** "Oak, 2019, p. 3". */
export const provenanceWords = (original: Provenance): string =>
  [original.label, pagesOf(original)].filter(Boolean).join(', ');

/** All that there is to say of a quotation besides its state and its true words, a sentence each. */
export function remarksOn({ state, reason, citation, original }: CheckedQuotation): string[] {
  return [
    reason ?? (state === 'unknown' ? 'Nothing in your library is like it.' : undefined),
    citation.reason,
    original?.notice && `Its source ${NOTICE_WORDS[original.notice].clause}.`,
  ].flatMap((sentence) => sentence ?? []);
}

export function remarkOnRun({ wordCount, original, citation }: UnquotedRun): string {
  const lack = citation.verdict === 'right' ? 'It is cited, but they have' : 'They have';
  return `${counted(wordCount, 'word')} in a row are from ${provenanceWords(original)}. ${lack} no quotation marks.`;
}

/** "12 quotations: 1 altered, 2 unknown, 9 exact. 1 cites the wrong page". */
export function summaryOf({ quotations, citations, runs }: CheckedDraft): string {
  const count = (test: (each: CheckedQuotation) => boolean): number => quotations.filter(test).length;
  const citing = (verdict: CheckedCitation['verdict']): number => count(({ citation }) => citation.verdict === verdict);
  const flagged = (problem: FlaggedCitation['problem']): number =>
    citations.filter((each) => each.problem === problem).length;
  const states = STATES.map((state) => `${count((each) => each.state === state)} ${state}`);
  const others: [number, string, string][] = [
    [citing('wrong_source'), 'cites the wrong source', 'cite the wrong source'],
    [citing('wrong_page'), 'cites the wrong page', 'cite the wrong page'],
    [citing('unknown_source'), 'cites a source that the library lacks', 'cite sources that the library lacks'],
    [
      count(({ original }) => original?.notice === 'retraction'),
      'is from a retracted source',
      'are from retracted sources',
    ],
    [
      flagged('unknown_source'),
      'other citation names a source that the library lacks',
      'other citations name sources that the library lacks',
    ],
    [flagged('retracted'), 'other citation names a retracted source', 'other citations name retracted sources'],
    [runs.length, 'passage matches a source without quotation marks', 'passages match sources without quotation marks'],
  ];
  return [
    quotations.length > 0 ? `${counted(quotations.length, 'quotation')}: ${states.join(', ')}` : 'No quotations',
    ...others.flatMap(([number, one, several]) => (number > 0 ? counted(number, one, several) : [])),
  ].join('. ');
}
