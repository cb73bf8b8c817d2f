// Finds the draft's own prose that is a source's, word for word. Quotations, headings and the list of references are left
// out, and so is a run that is only a title. In "We think that naps improved recall by 12% in adults and 3% in children
// alike", the twelve words from "that" to "children" are such a run if a source has them.
import type { Span } from '@/lib/text/fold';
import { SharedRuns } from '@/lib/text/search/shared-runs';
import type { Tape, WordTapes } from '@/lib/text/search/word-tapes';
import { keysOf, searchWordsOf } from '@/lib/text/search/words';
import type { Original, Originals } from './originals';
import { type DraftParagraph, firstAfter } from './paragraphs';

const RUN_WORDS = 12;

/** An entry of a list of references that has no heading: "Oak, A. (2019)", "[3] A. Oak and B. Elm", "3. Oak A, Elm B". */
const ENTRY =
  /^\s*(?:\[\d{1,3}\]\s|(?:(?:\d{1,3}\.|[-*])\s+)?(?:(?:van|von|de[nr]?) )*\p{Lu}[\p{L}\p{M}'’-]+(?:, \p{Lu}(?:\.|\p{L}+(?: \p{Lu}\.?)?(?:\.|, and))| \p{Lu}{1,3}[,.])).{0,600}\d{4}/su;

export interface FoundRun extends Span {
  paragraph: DraftParagraph;
  wordCount: number;
  /** Each text that has it, the longest first. */
  originals: Original[];
}

/** A number with a point is one word, and so are two characters of a script that has no spaces. A row of figures is none. */
function countWordsIn(text: string): number {
  const unspaced = text.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/gu)?.length ?? 0;
  const words = text.split(/[\s—]+/).filter((word) => /[\p{L}\p{N}]/u.test(word));
  const lettered = words.filter((word) => /\p{L}/u.test(word));
  return 2 * lettered.length < words.length ? 0 : Math.max(words.length, Math.floor(unspaced / 2));
}

function isOwnProse({ role, text }: DraftParagraph): boolean {
  return (role === 'text' || role === 'note') && !ENTRY.test(text.slice(0, 800));
}

/** The search for one draft. It is shown each tape in turn. */
export class UnquotedRuns {
  private readonly shared: SharedRuns;
  /** By word of the draft, where it stands in its paragraph. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly paragraphs: { paragraph: DraftParagraph; first: number }[] = [];

  constructor(paragraphs: DraftParagraph[], tapes: WordTapes) {
    const words: number[] = [];
    const add = (word: number, { start, end }: Span): void => {
      words.push(word);
      this.starts.push(start);
      this.ends.push(end);
    };
    for (const paragraph of paragraphs.filter(isOwnProse)) {
      const { prose, citations, quotations } = paragraph;
      const marks = citations.filter(({ form, note }) => form === 'key' || note);
      let [mark, quotation] = [0, 0];
      this.paragraphs.push({ paragraph, first: words.length });
      for (const word of searchWordsOf(prose)) {
        while ((marks[mark]?.end ?? Infinity) <= word.start) mark++;
        for (; (quotations[quotation]?.start ?? Infinity) <= word.start; quotation++) add(0, word);
        if ((marks[mark]?.start ?? Infinity) > word.start) add(tapes.numberOf(word.key), word);
      }
      add(0, { start: 0, end: 0 });
    }
    this.shared = new SharedRuns(Int32Array.from(words), RUN_WORDS);
  }

  search(tape: Tape, isWanted: (text: number) => boolean): void {
    this.shared.search(tape, isWanted);
  }

  /** `isCited` says which other texts than the first are worth reading. */
  async *runs(
    originals: Originals,
    isCited: (run: Omit<FoundRun, 'originals'>, sourceId?: string) => boolean,
  ): AsyncGenerator<FoundRun> {
    let titles: string[] | undefined;
    for (const { start: first, end: last, places } of this.shared.runs()) {
      const { paragraph } = this.paragraphs[firstAfter(this.paragraphs, first, (each) => each.first) - 1] ?? {};
      const [start = 0, end = 0] = [this.starts[first], this.ends[last - 1]];
      const text = paragraph?.prose.slice(start, end) ?? '';
      const wordCount = countWordsIn(text);
      if (!paragraph || wordCount < RUN_WORDS) continue;
      titles ??= [...originals.sourceById.values()]
        .map(({ csl }) => keysOf(csl.title ?? '').join(' '))
        .filter(({ length }) => length > 20);
      const keys = keysOf(text).join(' ');
      if (titles.some((title) => title.includes(keys) || (keys.length < 2 * title.length && keys.includes(title))))
        continue;
      const run = { paragraph, start, end, wordCount };
      const whole = places.filter((place) => place.end - place.start === last - first);
      const cited = whole.filter((place) => isCited(run, originals.sourceIdAt(place)));
      const found: Original[] = [];
      for (const place of [...cited, ...whole.filter((each) => !cited.includes(each))]) {
        if (found.length > 0 && !cited.includes(place)) break;
        const original = await originals.read(place);
        if (original?.writer === 'source') found.push(original);
      }
      if (found.length > 0) yield { ...run, originals: found };
    }
  }
}
