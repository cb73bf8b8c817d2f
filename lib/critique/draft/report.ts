import { counted } from '@/lib/text/excerpt';
import { markdownLine } from '@/lib/text/markdown-text';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import { type CheckedDraft, provenanceWords, remarkOnRun, remarksOn, summaryOf } from './checked-draft';
import type { Draft } from './draft';
import {
  type DraftFinding,
  groupFindings,
  headingOfGroup,
  lesserKindsOf,
  placeInDraft,
  wordsOfFinding,
} from './findings';

export interface DraftReport {
  checked: CheckedDraft;
  format: Draft['format'];
  name?: string;
  date: string;
  /** What the check could not see, a sentence each. */
  gaps: string[];
}

/** What a check leaves out, for the screen and the report. */
export function gapsInCheck({ included = [] }: Pick<Draft, 'included'>, unreadTexts: number): string[] {
  const files = `${included.slice(0, 5).join(', ')}${included.length > 5 ? ', …' : ''}`;
  return [
    unreadTexts > 0 &&
      `${counted(unreadTexts, 'kept text is', 'kept texts are')} still being read, so some quotations may not be found yet.`,
    included.length > 0 && `It brings in ${counted(included.length, 'other file')}, not checked here: ${files}.`,
  ].flatMap((sentence) => sentence || []);
}

/** A citation stays as it must be copied, in the file's text as well as on its page. */
function asCode(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const [fence, padding] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + padding + text.replace(/\s+/g, ' ') + padding + fence;
}

function entryOf(finding: DraftFinding, format: Draft['format']): string[] {
  const also = lesserKindsOf(finding).join(', ');
  const heading = `### ${placeInDraft(format, finding.line)}${also && ` (${also})`}`;
  if ('problem' in finding) return [heading, asCode(finding.cited), markdownLine(finding.reason)];
  const { original, citation } = finding;
  const isQuotation = 'quote' in finding;
  const truth = isQuotation && (finding.state === 'altered' || finding.reason) && finding.trueWords;
  const remarks = isQuotation ? remarksOn(finding) : [remarkOnRun(finding), citation.reason ?? ''];
  const facts = [
    truth && `The source says: “${markdownLine(truth)}”`,
    original && `Found in: ${markdownLine([...new Set([provenanceWords(original), original.title])].join(' — '))}`,
    citation.cited && `Cited as: ${asCode(citation.cited)}`,
    citation.right && `Right citation: ${asCode(citation.right)}`,
  ];
  return [
    heading,
    `> ${markdownLine(withoutMarkup(wordsOfFinding(finding)))}`,
    markdownLine(remarks.join(' ')),
    facts.flatMap((fact) => (fact ? `- ${fact}` : [])).join('\n'),
  ];
}

/** In Markdown, with the problems first. */
export function writeDraftReport({ checked, format, name, date, gaps }: DraftReport): string {
  const blocks = [
    `# Check of ${name ? markdownLine(name) : 'a draft'}`,
    `${summaryOf(checked)}.`,
    markdownLine([`Checked by ARGUS on ${date}.`, ...gaps].join(' ')),
    ...groupFindings(checked).flatMap(({ kind, findings }) => [
      `## ${headingOfGroup(kind)} (${findings.length})`,
      ...findings.flatMap((finding) => entryOf(finding, format)),
    ]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
