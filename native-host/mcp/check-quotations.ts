import { checkDrafts } from '@/lib/critique/draft/check-draft';
import { type CheckedDraft, type CheckedQuotation, summaryOf } from '@/lib/critique/draft/checked-draft';
import { draftOfText } from '@/lib/critique/draft/files/draft-file';
import { type SavedText, savedInCapture, savedInClaim } from '@/lib/critique/draft/originals';
import { asTyped, quotationJson } from '@/lib/critique/draft/quotation-json';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { withoutQueries } from './results';
import type { SharedLibrary } from './shared-library';

const MAX_FINDINGS = 200;

/** The verdict on words of a kept text stays, and what would give more of that text goes. */
function withoutKeptText(checked: CheckedQuotation): CheckedQuotation {
  if (checked.state === 'unknown' || checked.original.kind !== 'text') return checked;
  return { ...checked, trueWords: '', reason: undefined, citation: { ...checked.citation, reason: undefined } };
}

export async function checkQuotations(library: SharedLibrary, text: string, withTexts: boolean): Promise<object> {
  const draft = draftOfText(text);
  const saved: SavedText[] = [];
  for (const capture of library.rows('captures')) saved.push(...savedInCapture(capture));
  for (const claim of library.rows('claims')) saved.push(...savedInClaim(claim));
  const sources = [...library.rows('sources')];
  const shared = { saved, sources, texts: library.texts, includes: library.sharesText.bind(library) };
  const [found] = await checkDrafts([draft], shared);
  const checked: CheckedDraft = JSON.parse(JSON.stringify(found), (field, value) =>
    ['reason', 'right'].includes(field) ? withoutQueries(value) : value,
  );
  const { quotations, citations, runs } = checked;
  if (quotations.length + citations.length + runs.length > MAX_FINDINGS)
    throw new Refusal(`The text has more than ${MAX_FINDINGS} quotations. Check it in parts`);
  return {
    summary: summaryOf(checked),
    quotations: quotations.map((each) => quotationJson(withTexts ? each : withoutKeptText(each), draft)),
    doubtful_citations: citations.map(({ line, cited, reason }) => ({ line, cited, reason })),
    copied_without_marks: runs.map(({ line, text: words, original, citation }) => ({
      line,
      text: excerpt(asTyped(words, draft), 200),
      source_id: original.sourceId,
      right_citation: citation.right,
    })),
  };
}
