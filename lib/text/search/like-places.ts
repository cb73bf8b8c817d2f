// Narrows a whole library to the few places that a quotation is worth comparing with. Wherever one of its rarest words
// stands, the words around score for each word and each pair of neighbouring words that they share with the quotation,
// and the more the rarer those are. For "the spindles rose", only the places of "spindles" and "rose" are looked at, and
// having "spindles rose" counts for much and having "the" for little.
import { type IndexedSpan, TAPE_END, type Tape, type WordTapes } from './word-tapes';

export interface LikePlace extends IndexedSpan {
  /** Of the score that the quotation itself would have. At 1, the place has every word and pair. */
  share: number;
}

/** Each group has its own best places, so that many in one cannot crowd out another's. */
export interface Grouped {
  group: string;
  /** The work that a text is of. */
  owner: string | undefined;
}

/** The group of the works that a quotation is said to be from. All of its words are looked for there. */
export const FAVOURED = 'favoured';
export const MAX_FAVOURED_PLACES = 40;
const MAX_PLACES = 12;
const MAX_PLACES_IN_A_TEXT = 3;
const LEAST_SHARE = 0.15;

const MAX_SEEDS = 12;
/** Steps for one quotation in all segments, and at least in one, after which its commoner words are not looked up. */
const STEPS = 50_000;
const STEPS_IN_A_SEGMENT = 2500;
/** The second rarest word may cost more, since the rarest may be the very one that was changed. */
const STEPS_FOR_SECOND = 120_000;
/** In text that repeats itself, a long quotation would be scored at each of its words. */
const MAX_STEPS = 8_000_000;
/** How much further apart than in the quotation its words may stand, without an ellipsis and with one. */
const SLACK = 10;
const SLACK_OF_OMISSION = 60;

interface TapeGuide {
  groups: (Grouped | undefined)[];
  /** The groups that the tape has texts of. */
  present: string[];
  favouredTexts: number[];
  slotOf: Int32Array;
}

/** The search for one quotation. It is shown each tape in turn. */
export class LikePlaces {
  private readonly byGroup = new Map<string, LikePlace[]>();
  /** Its different words. A word's index here is its slot. */
  private readonly words: { word: number; weight: number; first: number; last: number }[] = [];
  /** By the slots of two neighbours, the pair's own slot, which comes after those of the words. */
  private readonly pairs = new Map<number, number>();
  private readonly weights: number[];
  private readonly fullScore: number;
  private readonly length: number;
  private readonly seeds: number[];

  /** `runs` are the words between its ellipses and brackets. */
  constructor(
    runs: string[][],
    private readonly favoured: ReadonlySet<string | undefined>,
    private readonly tapes: WordTapes,
    private readonly slack = runs.length > 1 ? SLACK_OF_OMISSION : Math.min(SLACK, 2 * (runs[0]?.length ?? 0) - 2),
  ) {
    const slots = new Map<number, number>();
    let index = 0;
    const slotted = runs.map((run) =>
      run.map((key) => {
        const word = tapes.numberOf(key);
        if (!slots.has(word)) {
          const weight = Math.log(2 + tapes.total / (tapes.countOf(word) + 1));
          slots.set(word, this.words.push({ word, weight, first: index, last: index }) - 1);
        }
        const slot = slots.get(word) as number;
        Object.assign(this.words[slot] as object, { last: index++ });
        return slot;
      }),
    );
    this.length = index;
    this.weights = this.words.map(({ weight }) => weight);
    for (const run of slotted) {
      for (const [at, slot] of run.slice(1).entries()) {
        const before = run[at] as number;
        const key = before * this.words.length + slot;
        const weight = ((this.weights[before] as number) + (this.weights[slot] as number)) / 2;
        if (!this.pairs.has(key)) this.pairs.set(key, this.weights.push(weight) - 1);
      }
    }
    this.fullScore = this.weights.reduce((sum, weight) => sum + weight, 0);
    this.seeds = [...slots]
      .filter(([word]) => tapes.countOf(word) > 0)
      .sort(([a], [b]) => tapes.countOf(a) - tapes.countOf(b))
      .slice(0, MAX_SEEDS)
      .map(([, slot]) => slot);
  }

  /** The best first. */
  of(group: string): LikePlace[] {
    return this.byGroup.get(group) ?? [];
  }

  /** `groups` has one entry for each text of the tape, and none for a text that is passed over. */
  static search(all: LikePlaces[], tape: Tape, groups: (Grouped | undefined)[], vocabularySize: number): void {
    const textsOf = new Map<string | undefined, number[]>();
    for (const [text, grouped] of groups.entries()) {
      if (grouped?.owner && !textsOf.get(grouped.owner)?.push(text)) textsOf.set(grouped.owner, [text]);
    }
    // These are shifted by one, to make room for the end of a text and for "no slot".
    const slotOf = new Int32Array(vocabularySize + 1);
    const present = [...new Set(groups.flatMap((grouped) => grouped?.group ?? []))];
    for (const each of all) {
      for (const [slot, { word }] of each.words.entries()) slotOf[word + 1] = slot + 1;
      const favouredTexts = [...each.favoured].flatMap((owner) => textsOf.get(owner) ?? []);
      each.searchTape(tape, { groups, slotOf, favouredTexts, present });
      for (const { word } of each.words) slotOf[word + 1] = 0;
    }
  }

  private searchTape(tape: Tape, { groups, slotOf, favouredTexts, present }: TapeGuide): void {
    const { segment, words: onTape, textStarts } = tape;
    const { words, pairs, weights, slack, length, fullScore } = this;
    const seenAt = new Int32Array(weights.length);
    // The words of one copy of the quotation all point at one beginning, and a long one would be scored for each.
    const scored = new Set<number>();
    let visit = 0;
    let lastVisit = MAX_STEPS / (length + 2 * slack);
    const leastKept = (): number =>
      favouredTexts.length > 0
        ? LEAST_SHARE
        : Math.min(...present.map((group) => this.of(group)[MAX_PLACES - 1]?.share ?? LEAST_SHARE));
    let least = leastKept();

    const look = (position: number, seed: number): void => {
      const { first, last } = words[seed] as (typeof words)[number];
      if (visit > lastVisit || (scored.size > 0 && scored.has(position - first))) return;
      let from = position;
      const earliest = Math.max(0, position - last - slack);
      const limit = position + length - first + slack;
      while (from > earliest && onTape[from - 1] !== TAPE_END) from--;
      let score = 0;
      let before = -1;
      let start = position;
      let end = position + 1;
      visit++;
      for (let at = from; at < limit && onTape[at] !== TAPE_END; at++) {
        const slot = (slotOf[(onTape[at] as number) + 1] as number) - 1;
        if (slot >= 0 && seenAt[slot] !== visit) {
          seenAt[slot] = visit;
          score += weights[slot] as number;
        }
        const pair = slot >= 0 && before >= 0 ? pairs.get(before * words.length + slot) : undefined;
        if (pair !== undefined && seenAt[pair] !== visit) {
          seenAt[pair] = visit;
          score += weights[pair] as number;
          start = Math.min(start, at - 1);
          end = Math.max(end, at + 1);
        }
        before = slot;
      }
      // The sum depends on its order.
      const share = Math.round((score / fullScore) * 1e6) / 1e6;
      if (share <= least) return;
      if (share > 0.5) scored.add(position - first);
      const text = segment.windowTexts[segment.windowAt(position)] as number;
      const grouped = groups[text];
      if (!grouped) return;
      const group = this.favoured.has(grouped.owner) ? FAVOURED : grouped.group;
      this.keep(group, { segment, name: segment.names[text] as string, start, end, share });
      least = leastKept();
    };

    const allowed = Math.max(STEPS_IN_A_SEGMENT, (STEPS * segment.length) / this.tapes.total);
    let steps = 0;
    const left = new Uint8Array(words.length + 1);
    for (const [rank, seed] of this.seeds.entries()) {
      const positions = tape.positionsOf((words[seed] as (typeof words)[number]).word);
      steps += positions.length * (length + 2 * slack);
      if (rank > 0 && steps > (rank === 1 ? STEPS_FOR_SECOND : allowed)) left[seed + 1] = 1;
      else for (const position of positions) look(position, seed);
    }
    if (visit > lastVisit) for (const seed of this.seeds) left[seed + 1] = 1;
    lastVisit += visit;
    for (const text of left.includes(1) ? favouredTexts : []) {
      for (let at = textStarts[text] as number; at < (textStarts[text + 1] as number); at++) {
        const slot = slotOf[(onTape[at] as number) + 1] as number;
        if (left[slot]) look(at, slot - 1);
      }
    }
  }

  private keep(group: string, place: LikePlace): void {
    const places = this.of(group);
    const most = group === FAVOURED ? MAX_FAVOURED_PLACES : MAX_PLACES;
    if (place.share <= (places[most - 1]?.share ?? 0)) return;
    const inText = places.filter(({ name, segment }) => name === place.name && segment === place.segment);
    const rival =
      inText.find(({ start, end }) => start < place.end && place.start < end) ??
      (group === FAVOURED ? undefined : inText[MAX_PLACES_IN_A_TEXT - 1]);
    if (rival && rival.share >= place.share) return;
    const kept = [...places.filter((other) => other !== rival), place].sort((a, b) => b.share - a.share);
    this.byGroup.set(group, kept.slice(0, most));
  }
}
