import { type CheckedQuotation, checkDraft, summaryOf } from '@/lib/critique/draft/check-draft';
import type { WorkNotice } from '@/lib/model/source';
import { NOTICE_WORDS } from '@/lib/sources/standing';
import { excerpt } from '@/lib/text/excerpt';
import { quotationDifference } from '@/lib/text/quotations/judge';
import { Refusal } from '@/lib/text/refusal';
import { defineCommand, say } from './command';
import { readDraft, readOriginals } from './read-draft';

/** A draft or a page could hold a terminal's control codes. */
const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

function describe(path: string, checked: CheckedQuotation): string {
  const { line, state, quote, reason, original } = checked;
  const notice = NOTICE_WORDS[original?.notice as WorkNotice['kind']];
  const details = [reason, notice && `Its source ${notice.clause}.`];
  if (checked.state === 'altered') {
    const edits = quotationDifference(checked).map(({ kind, text }) =>
      kind === 'same' ? text : kind === 'removed' ? `[-${text.trim()}-] ` : `{+${text.trim()}+} `,
    );
    details.push(`Difference: ${edits.join('')}`, `True words: “${checked.trueWords}” (${original?.id})`);
  }
  const heading = `${path}:${line}: ${state}: “${oneLine(excerpt(quote, 100))}”`;
  return [heading, ...details.flatMap((detail) => (detail ? `    ${oneLine(detail)}` : []))].join('\n');
}

function asJson({ quote, line, state, original, trueWords, reason }: CheckedQuotation): object {
  return {
    quote,
    line,
    state,
    capture_id: original?.kind === 'capture' ? original.id : null,
    passage_id: original?.kind === 'passage' ? original.id : undefined,
    claim_id: original?.kind === 'claim' ? original.id : undefined,
    true_words: state === 'altered' ? trueWords : undefined,
    reason,
    notice: original?.notice,
  };
}

export const check = defineCommand({
  usage: 'DRAFT [--json] [--strict] [--library ID] [--session ID] [--from FILE]',
  summary: 'Compare each quotation in a draft with the library. Needs no browser and no model',
  details: `  DRAFT         A Markdown or text file, or - for standard input
  --json        Print [{"quote", "line", "state", "capture_id"}]
  --strict      Fail for an unknown quotation too, and not only for an altered one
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
    const checked = checkDraft(await readDraft(path), await readOriginals(choice));
    if (json) console.log(JSON.stringify(checked.map(asJson), null, 2));
    else for (const each of checked) console.log(describe(path, each));
    const fails = checked.some(({ state }) => state === 'altered' || (strict && state === 'unknown'));
    if (fails || !json) say(checked.length > 0 ? summaryOf(checked) : `${path} has no quotations`);
    if (fails) process.exitCode = 1;
  },
});
