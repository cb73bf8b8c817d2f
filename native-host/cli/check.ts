import { checkDrafts } from '@/lib/critique/draft/check-draft';
import {
  type CheckedCitation,
  type CheckedDraft,
  type CheckedQuotation,
  CITATION_WORDS,
  isFaulty,
  isUnverified,
  provenanceWords,
  remarkOnRun,
  remarksOn,
  summaryOf,
} from '@/lib/critique/draft/checked-draft';
import type { Draft } from '@/lib/critique/draft/draft';
import { asTyped, quotationJson } from '@/lib/critique/draft/quotation-json';
import { gapsInCheck } from '@/lib/critique/draft/report';
import { excerpt } from '@/lib/text/excerpt';
import { quotationDifference } from '@/lib/text/quotations/judge';
import { Refusal } from '@/lib/text/refusal';
import { defineCommand, say } from './command';
import { escapeInJson, printResult } from './print';
import { readCheckedLibrary, readDraft } from './read-draft';

/** A draft or a page could hold a terminal's control codes, or those that turn the rest of a line round. */
const CONTROL = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const oneLine = (text: string): string =>
  text
    .replace(CONTROL, ' ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
/** JSON escapes only the controls of ASCII by itself. */
const printedJson = (value: object): string => JSON.stringify(value, null, 2).replace(CONTROL, escapeInJson);

interface Listed {
  line: number;
  heading: string;
  details: (string | undefined)[];
}

const quoted = (words: string, draft: Draft): string => `“${excerpt(asTyped(words, draft), 100)}”`;
const offerOf = ({ right }: CheckedCitation): string | undefined => right && `Cite: ${right}`;

function listQuotation(checked: CheckedQuotation, draft: Draft): Listed {
  const { line, state, quote, citation } = checked;
  const details: Listed['details'] = state === 'unknown' && !checked.reason ? [citation.reason] : remarksOn(checked);
  if (checked.state === 'altered') {
    const { original, trueWords } = checked;
    const edits = quotationDifference(checked).map(({ kind, text }) =>
      kind === 'same' ? text : kind === 'removed' ? `[-${text.trim()}-] ` : `{+${text.trim()}+} `,
    );
    const origin = original.kind === 'text' ? provenanceWords(original) : original.id;
    details.push(`Difference: ${edits.join('')}`, `True words: “${trueWords}” (${origin})`);
  }
  const fault = CITATION_WORDS[citation.verdict].toLowerCase();
  if (fault) details.push(`Cited: ${citation.cited}`, offerOf(citation));
  return { line, heading: `${state}${fault && `, ${fault}`}: ${quoted(quote, draft)}`, details };
}

function describe(path: string, draft: Draft, { quotations, citations, runs }: CheckedDraft): string[] {
  const all: Listed[] = [
    ...quotations.map((quotation) => listQuotation(quotation, draft)),
    ...citations.map(({ line, problem, cited, reason }) => ({
      line,
      heading: `${CITATION_WORDS[problem].toLowerCase()}: ${cited}`,
      details: [reason],
    })),
    ...runs.map((run) => ({
      line: run.line,
      heading: `unquoted: ${quoted(run.text, draft)}`,
      details: [remarkOnRun(run), offerOf(run.citation)],
    })),
  ];
  return all
    .sort((a, b) => a.line - b.line)
    .flatMap(({ line, heading, details }) => [
      `${path}:${line}: ${oneLine(heading)}`,
      ...details.flatMap((detail) => (detail ? `    ${oneLine(detail)}` : [])),
    ]);
}

export const check = defineCommand({
  usage: 'DRAFT [--json] [--strict] [--library ID] [--session ID] [--from FILE]',
  summary: 'Check a draft’s quotations and citations against the library. Needs no browser and no model',
  details: `  DRAFT         A Word, LaTeX, Markdown or text file, or - for standard input
  --json        Print [{"quote", "line", "state", "capture_id", "citation"}]
  --strict      Fail for an unknown quotation or source too, and not only for what is wrong
  --library ID  By default, the library that was written last
  --session ID  A session's id or name. By default, every session
  --from FILE   Compare with this file instead: any that ARGUS imports`,
  options: {
    json: { type: 'boolean' },
    strict: { type: 'boolean' },
    library: { type: 'string' },
    session: { type: 'string' },
    from: { type: 'string' },
  },
  takesWords: true,
  async run({ json, strict, ...choice }, [path, ...others]) {
    if (path === undefined || others.length > 0) throw new Refusal('Name one draft, as in: argus check draft.md');
    const draft = await readDraft(path);
    for (const gap of gapsInCheck(draft, 0)) say(oneLine(gap));
    const [checked] = (await checkDrafts([draft], await readCheckedLibrary(choice))) as [CheckedDraft];
    const { quotations, citations, runs } = checked;
    if (json) printResult(`${printedJson(quotations.map((each) => quotationJson(each, draft)))}\n`, { isJson: true });
    else for (const line of describe(path, draft, checked)) console.log(line);
    const fails = quotations.some((each) => isFaulty(each) || (strict && isUnverified(each)));
    if (fails || !json || citations.length + runs.length > 0) say(summaryOf(checked));
    if (fails) process.exitCode = 1;
  },
});
