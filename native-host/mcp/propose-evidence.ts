import { bearingId } from '@/lib/model/claim';
import { isSameQuote, MAX_PROPOSAL_LENGTH, type Proposed } from '@/lib/model/proposal';
import type { Source } from '@/lib/model/source';
import { APART, placesOf } from '@/lib/model/whole-text';
import { type FoundWords, wordsAt } from '@/lib/search/found-words';
import type { Span } from '@/lib/text/fold';
import { exactWordsIn } from '@/lib/text/matching/exact-words';
import { findQuotation } from '@/lib/text/quotations/judge';
import { Refusal } from '@/lib/text/refusal';
import { sentencesOver } from '@/lib/text/sentences';
import { askHost } from '../running/control';
import { hostRecords } from '../running/running-hosts';
import { textsOfSource } from './read-source';
import { kindOfKept } from './results';
import type { SharedLibrary } from './shared-library';

/** Enough of what follows a quote to tell whether it was cut inside a number or before its unit. */
const AFTER_LENGTH = 200;

/** Where a source's own text has these very words. An earlier copy does not count, since the page may have taken them back. */
export async function placeOfQuote(
  library: SharedLibrary,
  source: Source,
  { quote, withTexts }: { quote: string; withTexts: boolean },
): Promise<{ proposed: Proposed; words: FoundWords }> {
  const unmarked = quote.trim().replace(/^\p{Quotation_Mark}(.*)\p{Quotation_Mark}$/su, '$1');
  if (!/[\p{L}\p{N}]/u.test(unmarked)) throw new Refusal('The quote has no words');
  let [hasText, isTorn, nearest] = [false, false, ''];
  for (const listed of textsOfSource(library, source).filter(({ isEarlier }) => !isEarlier)) {
    const whole = await library.texts.read(listed);
    if (!whole) continue;
    hasText = true;
    const isOwnWords = (span: Span): boolean =>
      placesOf(whole, span).every(({ passage }) => kindOfKept(listed, passage, source) === 'kept_text') &&
      !whole.text.slice(span.start, span.end).includes(APART);
    const placesOfWords = exactWordsIn(whole.text);
    for (const span of [quote, unmarked].flatMap((words) => [...placesOfWords(words)])) {
      if (!isOwnWords(span)) continue;
      const words = wordsAt(listed, whole, span);
      const [first] = sentencesOver(whole.text, span);
      const around = whole.text.slice(Math.min(span.start, first?.start ?? span.start), span.end + AFTER_LENGTH);
      if (findQuotation(words.text, around)) return { proposed: { textName: listed.name, ...span }, words };
      isTorn = true;
    }
    const like = withTexts && !nearest && findQuotation(unmarked, whole.text);
    if (like && isOwnWords(like)) nearest = whole.text.slice(like.start, like.end).slice(0, MAX_PROPOSAL_LENGTH);
  }
  if (isTorn)
    throw new Refusal(
      'The source has these words, but cut out like this they say something else, as without their "not". Nothing was proposed. Quote the whole sentence',
    );
  if (nearest)
    throw new Refusal(
      `These are not quite its very words, so nothing was proposed. Propose them as the source writes them, which is this quoted material: ${JSON.stringify(nearest)}`,
    );
  throw new Refusal(
    hasText
      ? `${source.citeKey} does not have these very words, so nothing was proposed. Copy one unbroken stretch of its own text, with no ellipsis, brackets or change of case. check_quotations shows what differs`
      : `No whole text of ${source.citeKey} is kept, so no quote from it can be verified, and nothing was proposed`,
  );
}

/** There is nothing to propose in a capture that bears on the claim already, or with no claim in any capture. */
export function refuseIfFiled(
  library: SharedLibrary,
  { sourceId, text }: FoundWords,
  claimId: string | undefined,
): void {
  for (const capture of library.rows('captures', sourceId)) {
    if (!isSameQuote(capture, text)) continue;
    const bearing = claimId && library.row('bearings', bearingId({ captureId: capture.id, claimId }));
    if (bearing)
      throw new Refusal(`The user has filed these words already: that capture ${bearing.relation} the claim`);
    if (!claimId && capture.sessionId === library.defaultSession?.id)
      throw new Refusal('The user has captured these words already');
  }
}

/** The extension owns the library, so the proposal goes to the browser that has this one open. */
export async function sendProposal(
  libraryId: string,
  proposed: Proposed,
): Promise<{ session: string; waiting: number }> {
  for (const record of hostRecords().filter(({ closing, claim }) => !closing && claim?.libraryId === libraryId)) {
    const answer = await askHost(record, (host) => host.call('propose', proposed));
    if (answer) return answer;
  }
  throw new Refusal(
    'The source has these words, but the browser with ARGUS is closed, so nothing was proposed. Ask the user to open it, and call again',
  );
}
