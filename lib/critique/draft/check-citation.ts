// Holds a citation against the place where its words were found. It is wrong only where the draft is certain of whose it
// is and the library is certain of the truth. "[@oak, p. 3]" has the wrong page if Oak's PDF prints 5 there, but not if it
// prints no numbers, nor if it is a preprint and 3 is one of the journal's pages.
import { locatorFields } from '@/lib/model/locator-fields';
import type { Source } from '@/lib/model/source';
import { locatorOfSpan } from '@/lib/model/whole-text';
import { arxivPaper } from '@/lib/sources/arxiv';
import { looksLikeSameWork } from '@/lib/sources/same-work';
import { originOfField } from '@/lib/sources/standing';
import { findMarked } from '@/lib/text/quotations/marks';
import type { Attribution } from './attribution';
import type { CheckedCitation, Provenance } from './checked-draft';
import { type PageRange, pagesIn, sharePage } from './cited-pages';
import { creatorsOf, KnownWorks } from './known-works';
import type { Original } from './originals';
import type { Judged, Searched, Traced } from './trace-quotation';
import { asCited, type CitingDraft, writeCitation } from './write-citation';

interface TruePages {
  /** Such as "3–4". */
  label: string;
  original: Original;
  /** Counted in the file. */
  page: number | undefined;
}

const HAS_NO_TEXT = 'ARGUS has no whole text of the cited work, so look there yourself.';

/** A journal's pages seldom begin below this, and a manuscript's seldom reach it. */
const FAR_PAGE = 100;
/** Of an article whose record gives only its first page. */
const LONGEST_ARTICLE = 60;
/** How far around some words their marks are looked for, and an author's name. */
const REACH = { marks: 1500, name: 250 };
const SENTENCE_END = /(?<=[^\s.\p{Lu}]{3}[.!?]["”’]?)\s(?=\p{Lu})/u;

/** The most trusted first. A page that the user corrected replaces what the text says of that page. */
function truePagesOf({ found, occurrences }: Traced): TruePages[] {
  const all = (occurrences ?? []).flatMap(({ original, span }) => {
    if (original.sourceId !== found?.original.sourceId) return [];
    const locator = locatorOfSpan(original.whole, span);
    const { page, lastPage = page, pageLabel } = locatorFields(locator);
    // Where there is a file, a page with no label is a place in that file, whoever counted it.
    const isGiven = !!page && locator.kind === 'none';
    const label = pageLabel ?? (isGiven ? [...new Set([page, lastPage])].join('–') : '');
    return label ? { label, original, page } : [];
  });
  const corrected = all.filter(({ original }) => original.saved?.pageIs === 'corrected');
  const others = all.filter(({ page }) => !page || !corrected.some((each) => each.page === page));
  return [
    ...corrected,
    ...others.filter(({ original }) => original.listed),
    ...others.filter(({ original }) => original.saved),
  ];
}

/** Whether the cited pages could be those of the published work, and the copy's those of a manuscript. */
function isOtherNumbering(cited: PageRange[], { label, original, page }: TruePages, source: Source): boolean {
  if (original.saved?.pageIs === 'corrected') return false;
  const own = pagesIn(label);
  const labels = original.listed ? original.whole.places.map(({ locator }) => Number(locator.pageLabel) || 0) : [];
  const lastPage = labels.length > 0 ? labels.reduce((most, each) => Math.max(most, each)) : LONGEST_ARTICLE;
  const isBeyond = cited.every(({ from }) => from > lastPage);
  const [published] = pagesIn(String(source.csl.page ?? ''));
  if (published && published.to > published.from) return !sharePage(own, [published]) && sharePage(cited, [published]);
  if (published) return isBeyond && sharePage(cited, [{ ...published, to: published.from + LONGEST_ARTICLE }]);
  const isPreprint =
    /^(article|manuscript)$/.test(source.csl.type) || [source.csl.DOI ?? '', ...source.urls].some(arxivPaper);
  const isCounted = !!page && (own[0]?.from ?? 0) <= page && original.saved?.pageIs !== 'given';
  return isBeyond && isCounted && (isPreprint || cited.every(({ from }) => from >= FAR_PAGE));
}

/** Whether the work that has the words may itself be quoting them from a cited one. */
function isSecondHand({ original, span: { start, end } }: Pick<Judged, 'original' | 'span'>, cited: Source[]): boolean {
  const { text } = original.whole;
  const from = Math.max(0, start - REACH.marks);
  // The words may take the closing mark's full stop with them.
  const isMarked = findMarked(text.slice(from, end + REACH.marks)).some(
    (marked) => !marked.isUnclosed && from + marked.start <= start && from + marked.end >= end - 2,
  );
  const before = text
    .slice(Math.max(0, start - REACH.name), start + 1)
    .split(SENTENCE_END)
    .at(-1);
  const [after] = text.slice(Math.max(start, end - 4), end + REACH.name).split(SENTENCE_END, 1);
  return isMarked || new KnownWorks(cited).namedIn(`${before} ${after}`).length > 0;
}

function verdictOf(
  attribution: Attribution,
  traced: Traced,
  source: Source | undefined,
  { lengths }: Searched,
): CheckedCitation['verdict'] {
  const { works, isCertain, isPageInDoubt, nearby } = attribution;
  const cited = works.flatMap(({ sources }) => sources);
  const lacking = works.filter(({ sources }) => sources.length === 0);
  const isDeadKey = isCertain && cited.length === 0 && lacking.some(({ by }) => by);
  if (!traced.found) return isCertain && cited.length === 0 ? 'unknown_source' : 'none';
  if (!source || traced.found.original.saved?.kind === 'title') return isDeadKey ? 'unknown_source' : 'none';

  const holders = works.filter(({ sources }) => sources.includes(source));
  if (holders.length > 0) {
    const truth = truePagesOf(traced);
    const fits = (pages: PageRange[]): boolean =>
      pages.length === 0 ||
      truth.length === 0 ||
      truth.some(({ label }) => pagesIn(label).length === 0 || sharePage(pages, pagesIn(label))) ||
      truth.every((each) => isOtherNumbering(pages, each, source));
    if (holders.some(({ pages }) => fits(pages))) return 'right';
    return isCertain && !isPageInDoubt ? 'wrong_page' : 'none';
  }
  // The library can hold a work twice, as a bibliography's entry and as a PDF, or as a preprint and its article.
  if (cited.some((other) => looksLikeSameWork(other, source))) return 'right';
  if (isDeadKey) return 'unknown_source';
  if (!isCertain || !traced.isTelling || nearby.includes(source)) return 'none';
  // A file whose record could not be read may be the very work that is cited.
  const hasAuthor = creatorsOf(source.csl).length > 0;
  if (lacking.length > 0) return hasAuthor ? 'unknown_source' : 'none';
  const places = [traced.found, ...(traced.occurrences ?? [])].filter(
    ({ original }) => original.sourceId === source.id,
  );
  if (places.some((place) => isSecondHand(place, cited))) return 'none';
  const isNameless = !hasAuthor && (!source.csl.title || originOfField(source, 'title') === 'name');
  return isNameless && cited.some(({ id }) => !lengths.has(id)) ? 'none' : 'wrong_source';
}

export function checkCitation(
  attribution: Attribution | undefined,
  traced: Traced & { provenance?: Provenance },
  citing: CitingDraft,
  searched: Searched,
): CheckedCitation {
  const { provenance } = traced;
  const source = searched.originals.sourceById.get(provenance?.sourceId);
  const verdict = attribution ? verdictOf(attribution, traced, source, searched) : 'none';
  const own = verdict === 'none' ? undefined : attribution?.citation;
  const cited = own && asCited(own, citing.format);
  if (verdict === 'right') return { verdict, cited };
  const pages = truePagesOf(traced)[0]?.label ?? '';
  const isOffered = source && provenance?.kind !== 'title' && traced.isTelling;
  const right = isOffered ? writeCitation(source, pages, citing, own) : undefined;
  const place = pages && `${pages.includes('–') ? 'pp.' : 'p.'} ${pages}`;
  const origin = isOffered ? `These words are from ${[provenance?.label, place].filter(Boolean).join(', ')}` : '';
  const lacking = attribution?.works.find(({ sources }) => sources.length === 0);
  const known = attribution?.works.flatMap(({ sources }) => sources) ?? [];
  const isUnread = known.length > 0 && known.every(({ id }) => !searched.originals.hasWholeText(id));
  const reasons = {
    wrong_source: isUnread ? `${origin}. ${HAS_NO_TEXT}` : `${origin}, and were not found in the cited work.`,
    wrong_page: `These words are on ${place}, and not on the cited page.`,
    unknown_source: `${lackOf(lacking?.name ?? '', lacking?.by)}${origin && ` ${origin}.`}`,
    none: isUnread && !traced.found ? HAS_NO_TEXT : undefined,
  };
  return { verdict, cited, right, reason: reasons[verdict] };
}

export const lackOf = (name: string, by: 'key' | 'field' | undefined): string =>
  by === 'key' ? `No source in your library has the key ${name}.` : `Your library lacks ${name || 'the cited work'}.`;
