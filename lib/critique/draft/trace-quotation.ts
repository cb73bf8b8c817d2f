// Chooses, among the places that are like a quotation, the one that it is from. The cited work comes first: words that
// are exact there are exact, whoever else has them, and words that are bent there are bent, even if another work has them
// just so. Elsewhere they must be too rare to have met by chance. Cited to Oak, “naps improved recall by 12%” is altered
// if Oak has 21%, and exact in the wrong source if only Elm speaks of naps.
import { APART } from '@/lib/model/whole-text';
import type { Span } from '@/lib/text/fold';
import { type QuotationJudge, type QuotationVerdict, type SourceStretch, stretchOf } from '@/lib/text/quotations/judge';
import { type Chance, couldBeChance, VERY_FEW_WORDS, type WordCounts } from '@/lib/text/quotations/word-counts';
import { FAVOURED, type LikePlace, type LikePlaces, MAX_FAVOURED_PLACES } from '@/lib/text/search/like-places';
import type { Attribution } from './attribution';
import { provenanceWords } from './checked-draft';
import { isPrinted, type Original, type OriginalGroup, type Originals } from './originals';

/** A quotation with all that is known of it before any text is read. */
export interface Sought {
  judge: QuotationJudge;
  /** Its words, as the index has them. */
  keys: string[];
  places: LikePlaces;
  attribution: Attribution | undefined;
}

/** Its spans are in the whole text. */
export interface Judged extends QuotationVerdict {
  original: Original;
}

export interface Traced {
  found?: Judged;
  reason?: string;
  /** Every place of that source that has the words. Nothing where there are too many to tell. */
  occurrences?: Pick<Judged, 'original' | 'span'>[];
  /** Chance cannot have put the words there. */
  isTelling?: boolean;
}

export interface Searched {
  originals: Originals;
  counts: WordCounts;
  /** By source, the words of its texts and captures. */
  lengths: Map<string | undefined, number>;
}

/** Characters around a place: a clause, an omission that is not marked, and one that is. */
const REACH = { clause: 350, unmarked: 1200, ellipsis: 5000 };
/** A place that scores less than this share of the best is not read, and nor are more than so many that are not tied. */
const NEAR_BEST = 0.7;
const LIKELIEST = 4;
/** No text is read for a lower score, unless it is cited. Half will do where words may be far apart or spelt otherwise. */
const LEAST_SHARE = 0.4;
/** So close a likeness to the cited work outweighs an exact match in another. */
const CLOSE = 0.6;
const NEARLY_ALL = 0.8;
/** No two writers have so many words in a row by chance. */
const LONG = 12;
/** A shorter wording that so many works have is a stock phrase. */
const STOCK = 3;

interface Candidate {
  original: Original;
  place: LikePlace;
  stretch: SourceStretch;
  offset: number;
}

function stretchAround({ whole: { text }, span, saved }: Original, reach: number): Span {
  const [from, to] = [span.start - (saved ? REACH.ellipsis : reach), span.end + (saved ? REACH.ellipsis : reach)];
  const [before, after] = [text.slice(Math.max(0, from), span.start), text.slice(span.end, to)];
  // A stretch begins and ends between words.
  const start = before.includes(APART) ? before.lastIndexOf(APART) + 1 : from > 0 ? before.search(/\s/) + 1 : 0;
  const end = after.includes(APART) ? after.indexOf(APART) : to < text.length ? after.search(/\s\S*$/) : -1;
  return { start: span.start - before.length + start, end: span.end + (end < 0 ? after.length : end) };
}

function judged({ original, offset }: Candidate, judgement: QuotationVerdict | undefined): Judged[] {
  const shifted = ({ start, end }: Span): Span => ({ start: start + offset, end: end + offset });
  return judgement ? [{ ...judgement, original, span: shifted(judgement.span), shown: shifted(judgement.shown) }] : [];
}

/** A capture can begin after a "not" that the whole text has. Otherwise it is named before that text. */
function exactAmong(matches: Judged[]): Judged | undefined {
  const isBelied = ({ original }: Judged): boolean => {
    const inTexts = matches.filter((other) => other.original.listed && other.original.sourceId === original.sourceId);
    return !!original.saved && inTexts.length > 0 && inTexts.every(({ state }) => state === 'altered');
  };
  const exact = matches.filter((match) => match.state === 'exact' && !isBelied(match));
  return exact.find(({ original }) => original.saved) ?? exact[0];
}

class Tracing {
  /** The draft says for certain that the words are another work's than any that is found. */
  private readonly isDoubted: boolean;

  constructor(
    private readonly sought: Sought,
    private readonly searched: Searched,
  ) {
    this.isDoubted = !!sought.attribution?.isCertain;
  }

  async trace(): Promise<Traced> {
    const cited = await this.candidates(this.sought.places.of(FAVOURED));
    const inCited = this.matches(cited);
    const exact = exactAmong(inCited);
    if (exact) return { found: exact, isTelling: true, occurrences: this.occurrences(exact, cited, inCited) };

    const sourceIds = new Set(this.sought.attribution?.works.flatMap(({ sources }) => sources.map(({ id }) => id)));
    const among = [...sourceIds].reduce((sum, id) => sum + (this.searched.lengths.get(id) ?? 0), 0);
    const bent =
      inCited.find(({ state }) => state === 'altered') ??
      this.closest(cited, { counts: this.searched.counts, among, isCited: true });
    // Only another work's very words can add to a close likeness, so no text is read for less.
    const least = bent && this.isDoubted && bent.likeness >= CLOSE ? NEARLY_ALL : 0;
    const others = [
      ...(await this.candidates(this.placesIn('saved'))),
      ...(await this.candidates(this.placesInTexts().filter(({ share }) => share >= least))),
    ];
    const inOthers = this.matches(others);
    const elsewhere = exactAmong(inOthers);
    const { judge } = this.sought;
    const title = (await this.candidates(this.placesIn('title')))
      .flatMap((candidate) => judged(candidate, judge.matchTitle(candidate.stretch)))
      .find(({ state }) => state === 'exact');
    const asTitle = { found: title, reason: 'These words are in its title.' };
    if (
      title &&
      (2 * (title.span.end - title.span.start) > title.original.whole.text.length ||
        (judge.isInTitleCase && !elsewhere)) &&
      !elsewhere?.original.saved
    )
      return asTitle;

    const isTelling = !!elsewhere && this.isTelling(elsewhere);
    if (bent && (!elsewhere || (this.isDoubted && (bent.likeness >= CLOSE || !isTelling)))) {
      const other = elsewhere && isTelling && this.searched.originals.provenanceOf(elsewhere.original, elsewhere.span);
      const reason =
        bent.reason ??
        (other ? `The cited work differs, but ${provenanceWords(other)} has these very words.` : undefined);
      return { found: bent, reason, isTelling: true, occurrences: this.occurrences(bent, cited, inCited) };
    }
    if (elsewhere) {
      const reason =
        this.isDoubted && !isTelling
          ? 'These are common words, and they were found only in another work than the cited one.'
          : undefined;
      return { found: elsewhere, reason, isTelling, occurrences: this.occurrences(elsewhere, others, inOthers) };
    }
    const altered =
      inOthers.find((match) => match.state === 'altered' && this.isTelling(match)) ??
      this.closest(
        others.filter(({ original }) => original.saved),
        this.chanceIn('saved'),
      ) ??
      (this.isStock()
        ? undefined
        : this.closest(
            others.filter(({ original }) => original.listed),
            this.chanceIn('texts'),
          ));
    if (altered) return { found: altered, isTelling: true, occurrences: [altered] };
    if (title) return asTitle;
    const byModels = await this.candidates(
      [...this.placesIn('model'), ...this.sought.places.of(FAVOURED), ...this.placesInTexts()].filter(
        ({ share }) => share > NEAR_BEST,
      ),
      'model',
    );
    const isByModel = this.matches(byModels).some(({ state }) => state === 'exact');
    return { reason: isByModel ? 'Only model-written text has these words.' : undefined };
  }

  private placesIn(group: OriginalGroup): LikePlace[] {
    return this.sought.places.of(group);
  }

  /** Those that are worth reading a text for, and of equal ones first those of works that the sentence names. */
  private placesInTexts(): LikePlace[] {
    const { keys, attribution } = this.sought;
    const couldTell = !couldBeChance(keys, this.chanceIn('texts'));
    const isSpread = keys.length >= LONG || this.sought.judge.pattern.runs.length > 1;
    const least = isSpread ? LEAST_SHARE / 2 : LEAST_SHARE;
    const isNamed = (place: LikePlace): number =>
      Number(!!attribution?.nearby.some(({ id }) => id === this.searched.originals.sourceIdAt(place)));
    return this.placesIn('texts')
      .filter(({ share }) => share === 1 || (couldTell && share >= least))
      .sort((a, b) => b.share - a.share || isNamed(b) - isNamed(a))
      .slice(0, LIKELIEST + 2);
  }

  private chanceIn(group: 'saved' | 'texts'): Chance {
    const { counts, originals } = this.searched;
    const among = group === 'saved' ? originals.savedLength : counts.total;
    return { counts, among, isDoubted: this.isDoubted && among > VERY_FEW_WORDS };
  }

  private isStock(): boolean {
    const places = this.placesIn('texts');
    const alike = places.filter(({ share }) => share >= 0.85 * (places[0]?.share ?? 0));
    return (
      this.sought.keys.length < LONG &&
      new Set(alike.map((place) => this.searched.originals.sourceIdAt(place))).size >= STOCK
    );
  }

  private isTelling({ original }: Judged): boolean {
    const { keys } = this.sought;
    const chance = { ...this.chanceIn(original.saved ? 'saved' : 'texts'), isDoubted: false };
    return keys.length >= LONG || (!couldBeChance(keys, chance) && (!!original.saved || !this.isStock()));
  }

  private async candidates(places: LikePlace[], writer: Original['writer'] = 'source'): Promise<Candidate[]> {
    const { departures } = this.sought.judge.pattern;
    const omits = departures.slice(1, -1).some((departure) => departure.omits);
    const candidates: Candidate[] = [];
    for (const place of places) {
      const best = candidates[0]?.place.share ?? 0;
      if (place.share < best * NEAR_BEST || (place.share < best && candidates.length >= LIKELIEST)) break;
      const original = await this.searched.originals.read(place);
      if (original?.writer !== writer) continue;
      const reach = omits ? REACH.ellipsis : place.share > 0.9 ? REACH.clause : REACH.unmarked;
      // Its words that the place lacks may lie to either side.
      const { start, end } = stretchAround(
        original,
        reach + Math.ceil((1 - place.share) * 8 * this.sought.keys.length),
      );
      candidates.push({
        original,
        place,
        stretch: stretchOf(original.whole.text.slice(start, end), isPrinted(original)),
        offset: start,
      });
    }
    return candidates;
  }

  private matches(candidates: Candidate[]): Judged[] {
    return candidates.flatMap((candidate) => judged(candidate, this.sought.judge.match(candidate.stretch)));
  }

  private closest(candidates: Candidate[], chance: Chance): Judged | undefined {
    const alike = candidates
      .slice(0, LIKELIEST)
      .flatMap((candidate) => judged(candidate, this.sought.judge.resemble(candidate.stretch, chance)));
    return alike.sort((a, b) => b.likeness - a.likeness || Number(!!b.original.saved) - Number(!!a.original.saved))[0];
  }

  /** The places that score as well as the best count too, for they may differ only in a capital or a comma. */
  private occurrences(found: Judged, candidates: Candidate[], matches: Judged[]): Traced['occurrences'] {
    const tied = candidates.filter(({ place }) => place.share === candidates[0]?.place.share);
    if (tied.length >= MAX_FAVOURED_PLACES) return undefined;
    const unmatched = tied.filter(({ original }) => original !== found.original || !overlap(original.span, found.span));
    return [found, ...matches, ...unmatched.map(({ original }) => ({ original, span: original.span }))];
  }
}

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const traceQuotation = (sought: Sought, searched: Searched): Promise<Traced> =>
  new Tracing(sought, searched).trace();
