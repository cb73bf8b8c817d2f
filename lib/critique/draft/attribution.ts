// Says whose words a draft claims a quotation to be, and whether that is certain. Only a certain citation can be wrong.
// In `Oak (2019) calls it “small”, but others find “no effect” (Elm 2020, 4)`, the second quotation is Elm's for certain.
// The first is Oak's for certain too, since the other citation has a quotation of its own.
import type { Source } from '@/lib/model/source';
import type { Span } from '@/lib/text/fold';
import type { Citation, WorkCited } from './find-citations';
import type { KnownWorks } from './known-works';
import { type DraftParagraph, firstAfter, sentenceAt } from './paragraphs';

export interface Attribution {
  /** The first of the citations that are taken to be its own. */
  citation: Citation;
  works: WorkCited[];
  isCertain: boolean;
  /** The work is certain, but its page may be given for other words. */
  isPageInDoubt?: boolean;
  /** Other sources that the sentence cites or whose author it names. If one has the words, the writer may mean that. */
  nearby: Source[];
}

/** So many citations on each side are considered. */
const NEIGHBOURS = 8;
const ONLY_PUNCTUATION = /^[\s\p{P}\\]{0,12}$/u;
/** After one of these, a citation may be of another thought than the quotation. */
const TURN =
  /[;—]|\b(?:but|whereas|while|although|though|unlike|however|yet|contra\w*|despite|which|as (?:do|did|does))\b|, (?:and|as|a|an)\b/i;
/** An author who does this to some words is not theirs. */
const OF_ANOTHER = new RegExp(
  [
    /\b(?:disput|disagree|contest|contradict|oppos|object(?:s|ed) to|reject|refut|rebut|disprov|debunk|overturn|critici|critiqu|challeng|question(?!naire)|doubt|den[iy]|dismiss|attack|quot|cit(?:e|ing)|respon[ds]|repl[iy]|endors|echo|borrow|adopt)/,
    /\b(?:wider(?:spr|leg)|(?:be|um)strei?t|bezweif|kritisier|zitier|verw[eio]rf)|réfut|rejet/,
    /\bwhat \p{L}+ calls?\b|\bargue[sd]? against|(?:not|n['’]t) (?:think|believe|accept|agree|share|support)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);
/** Words that are brought in as a view may be anyone's. */
const A_VIEW =
  /(?:(?<!(?:makes?|made|advances?|reach(?:es|ed)) )\b[Tt]he (?:\p{L}+ )?(?:claim|view|idea|notion|hypothesis|assumption|assertion|argument|belief|thesis|finding|suggestion) that|\b(?:These|Ansicht|Behauptung|Annahme|Auffassung),(?: dass)?|(?:idée|thèse|hypothèse) (?:que|selon laquelle)) .?$/u;
/** An author who is named after one of these is only compared with. */
const UNLIKE =
  /\b(?:unlike|contrary to|in contrast (?:to|with)|against|pace|contra|despite|anders als|entgegen|im (?:Gegensatz|Unterschied) zu|contrairement à) $/i;
const ELSEWHERE = /\b(?:later|earlier|elsewhere|then|go(?:es)? on|pages?|später|Seiten?|plus loin)\b/;
/** What stands between a quotation and its author in “Naps help,” writes Oak (2019). */
const SAYS =
  /^[\s\p{P}]{1,6}(?:writes?|wrote|says?|said|notes?|noted|argued?s?|observed?s?|explains?|explained|concluded?s?|according to|as)\s$/u;
const CLOSE_WORDS = 6;

const wordsBetween = (gap: string): number => gap.match(/\p{L}+/gu)?.length ?? 0;
const hasPages = ({ works }: Citation): boolean => works.some(({ pages }) => pages.length > 0);
const sourcesOf = (citations: Citation[]): Source[] =>
  citations.flatMap(({ works }) => works.flatMap(({ sources }) => sources));

function around(
  { citations }: DraftParagraph,
  { start, end }: Span,
): Record<'before' | 'inside' | 'after', Citation[]> {
  const [first, last] = [start, end].map((offset) => firstAfter(citations, offset - 1, (each) => each.start)) as [
    number,
    number,
  ];
  return {
    before: citations.slice(Math.max(0, first - NEIGHBOURS), first),
    inside: citations.slice(first, last).slice(-NEIGHBOURS),
    after: citations.slice(last, last + NEIGHBOURS),
  };
}

/** The first, with those that follow it at once, as in "[@oak][@elm]". */
function rowOf(citations: Citation[], { prose }: DraftParagraph): Citation[] {
  const isApart = (citation: Citation, index: number): boolean =>
    index > 0 &&
    (!!citation.isNarrative || !ONLY_PUNCTUATION.test(prose.slice(citations[index - 1]?.end, citation.start)));
  const end = citations.findIndex(isApart);
  return end < 0 ? citations : citations.slice(0, end);
}

function attributed(citations: Citation[], isCertain: boolean, nearby: Source[] = []): Attribution | undefined {
  const [citation] = citations;
  if (!citation) return undefined;
  const isRead = citations.every(({ works }) => works.length > 0);
  return {
    citation,
    works: citations.flatMap(({ works }) => works),
    isCertain: isCertain && isRead && !citation.isAside,
    nearby,
  };
}

/** A citation that names no work leans on an earlier one, and the writer may have had another in mind. */
function direct(citations: Citation[], earlier: Citation[]): Attribution | undefined {
  const [first] = citations;
  return attributed(citations, true, first?.form === 'page' ? sourcesOf(earlier) : []);
}

function quotationBetween({ quotations }: DraftParagraph, start: number, end: number): boolean {
  return (quotations[firstAfter(quotations, start, (each) => each.start)]?.start ?? end) < end;
}

/** Whether a citation before some words introduces them, and does not close what came earlier. */
function introduces(citation: Citation, paragraph: DraftParagraph, start: number): boolean {
  const gap = paragraph.prose.slice(citation.end, start).replace(/^,? however\b/, '');
  const opening = paragraph.prose.slice(Math.max(0, citation.start - 30), citation.start);
  if (OF_ANOTHER.test(gap) || A_VIEW.test(gap) || UNLIKE.test(opening)) return false;
  if (citation.isNarrative) return !TURN.test(gap.replace(/\bwhich\b/g, ''));
  const closesQuotation = /\ufffc\S{0,3}\s*$/.test(
    paragraph.prose.slice(Math.max(0, citation.start - 6), citation.start),
  );
  const followsName = /\p{Lu}[\p{L}\p{M}'’-]+(?: et al\.)?\s?$/u.test(
    paragraph.prose.slice(Math.max(0, citation.start - 40), citation.start),
  );
  const leadsIn =
    /^\s*:/.test(gap) ||
    followsName ||
    citation.written.startsWith('[-@') ||
    hasPages(citation) ||
    /\b(?:in|to|by|of)\s$/.test(paragraph.prose.slice(Math.max(0, citation.start - 4), citation.start));
  return !closesQuotation && leadsIn && wordsBetween(gap) <= CLOSE_WORDS && !TURN.test(gap) && !/\band\b/.test(gap);
}

const withPageInDoubt = (attribution: Attribution | undefined, isPageInDoubt: boolean): Attribution | undefined =>
  attribution && { ...attribution, isPageInDoubt };

function inSentence(paragraph: DraftParagraph, span: Span, known: KnownWorks): Attribution | undefined {
  const { before, after } = around(paragraph, span);
  const sentence = { start: sentenceAt(paragraph, span.start).start, end: sentenceAt(paragraph, span.end - 1).end };
  const earlier = before.filter(({ start }) => start >= sentence.start);
  const later = after.filter(({ start }) => start < sentence.end);
  const nearby = [
    ...sourcesOf([...earlier, ...later]),
    ...known.namedIn(paragraph.prose.slice(sentence.start, sentence.end)),
  ];
  const last = earlier.at(-1);
  const leading = last && introduces(last, paragraph, span.start) ? last : undefined;
  const closing = later[0] && !later[0].isNarrative ? rowOf(later, paragraph) : [];
  const [next] = closing;
  const isOwn = !!next && !quotationBetween(paragraph, span.end, next.start);
  if (next?.form === 'page' && (isOwn || !leading))
    return attributed(closing, isOwn, [...nearby, ...sourcesOf(before)]);
  const gap = next ? paragraph.prose.slice(span.end, next.start) : '';
  const turns = TURN.test(gap) || OF_ANOTHER.test(gap);
  if (leading) {
    const givesPage = isOwn && hasPages(next) && !turns;
    const isSameWork = sourcesOf(closing).some((source) => sourcesOf([leading]).includes(source));
    if (givesPage && isSameWork && !hasPages(leading))
      return withPageInDoubt(attributed(closing, true, nearby), wordsBetween(gap) > CLOSE_WORDS || /\band\b/.test(gap));
    const isFurtherOn =
      quotationBetween(paragraph, leading.end, span.start) ||
      ELSEWHERE.test(paragraph.prose.slice(leading.end, span.start));
    return withPageInDoubt(attributed([leading], !givesPage, nearby), isFurtherOn);
  }
  if (next) {
    const isView = A_VIEW.test(paragraph.prose.slice(Math.max(0, span.start - 60), span.start));
    return attributed(
      closing,
      isOwn && !turns && !isView && (hasPages(next) || wordsBetween(gap) <= CLOSE_WORDS),
      nearby,
    );
  }
  const [author] = later;
  if (author && SAYS.test(paragraph.prose.slice(span.end, author.start))) {
    const rest = paragraph.prose.slice(author.end, sentence.end);
    const isAgreeing =
      /\bas\s$/.test(paragraph.prose.slice(span.end, author.start)) && !/^ (?:puts?|writes?|wrote|says?)\b/.test(rest);
    return attributed([author], !isAgreeing, nearby);
  }
  // A writer goes on quoting the work that was cited last.
  return attributed([...later.slice(0, 1), ...before.slice(-1), ...after.slice(0, 1)], false);
}

/** Numbers that close a block's last sentence, before a citation that names its work, are the source's own references. */
function withoutSourcesOwn(after: Citation[], { text }: DraftParagraph): Citation[] {
  const index = after.findIndex(
    ({ written, start }) => !/^\[\d{1,3}[\],–-]/.test(written) || /[.!?]\s*$/.test(text.slice(start - 4, start)),
  );
  const own = after[index];
  return own && own.form !== 'opaque' && own.form !== 'page' && !own.isAside ? after.slice(index) : after;
}

/** A block is cited at its end, on a line of its own after it, or in the sentence that leads to it. */
function ofBlock(paragraph: DraftParagraph, after: Citation[], known: KnownWorks): Attribution | undefined {
  const { previous, next } = paragraph;
  const leadIn = previous?.role === 'text' && previous.kind === 'prose' ? previous : undefined;
  const earlier = leadIn?.citations.slice(-NEIGHBOURS) ?? [];
  if (after.length > 0) return direct(withoutSourcesOwn(after, paragraph), earlier);
  const below = next ? rowOf(next.citations.slice(0, NEIGHBOURS), next) : [];
  const standsAlone =
    next &&
    below[0] &&
    !/\p{L}/u.test(
      next.prose.slice(0, below[0].start).replace(/^\W*source/i, '') + next.prose.slice(below.at(-1)?.end),
    );
  const opensNext = below[0]?.start === 0 && !below[0].isNarrative;
  if (standsAlone || opensNext) return direct(below, earlier);
  if (!leadIn) return undefined;
  const end = leadIn.prose.trimEnd().length;
  const sentence = sentenceAt(leadIn, end - 1);
  const leading = earlier.filter(({ start }) => start >= sentence.start).at(-1);
  if (!leading) return attributed(earlier.slice(-1), false);
  const goesOn = !/[.!?]["”]?$/.test(leadIn.prose.slice(0, leading.end === end ? leading.start : end).trimEnd());
  const nearby = [
    ...sourcesOf(earlier.filter(({ start }) => start >= sentence.start)),
    ...known.namedIn(leadIn.prose.slice(sentence.start, end)),
    // Only its signature is not blanked out.
    ...known.namedIn(paragraph.prose),
  ];
  return attributed([leading], goesOn && (leading.end === end || introduces(leading, leadIn, end)), nearby);
}

export function attributionOf(
  paragraph: DraftParagraph,
  span: Span & { isBlock?: boolean },
  known: KnownWorks,
): Attribution | undefined {
  const { before, inside, after } = around(paragraph, span);
  const [first] = after;
  const follows = first && !first.isNarrative && ONLY_PUNCTUATION.test(paragraph.prose.slice(span.end, first.start));
  if (follows && !span.isBlock) {
    // A bare page is where the last author deals with the words, who may only be answering them.
    const lead = paragraph.prose.slice(
      Math.max(sentenceAt(paragraph, span.start).start, before.at(-1)?.end ?? 0),
      span.start,
    );
    const isAnswered = first.form === 'page' && (OF_ANOTHER.test(lead) || A_VIEW.test(lead));
    return isAnswered ? attributed([first], false) : direct(rowOf(after, paragraph), before);
  }
  const last = inside.at(-1);
  // One in the middle of a quotation may be the source's own, typed again by its key.
  if (last && last.end >= span.end - 1 && !(span.isBlock && first)) return direct([last], before);
  const outside = span.isBlock ? ofBlock(paragraph, after, known) : inSentence(paragraph, span, known);
  return outside ?? attributed(inside, false);
}
