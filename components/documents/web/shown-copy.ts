// The copy that this page shows, and its answers to the pad.
import { isByModel } from '@/lib/documents/kinds';
import { readQuote } from '@/lib/documents/page/read-quote';
import { describeRange } from '@/lib/documents/web/page/anchoring/anchor';
import { joinsPartsOfCopy } from '@/lib/documents/web/page/article-of-copy';
import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import { QuotedIndex } from '@/lib/documents/web/page/quoted-index';
import type { Anchor } from '@/lib/model/anchor';
import type { Capture, Quote } from '@/lib/model/capture';
import type { Copy } from '@/lib/model/copy';
import type { Highlight } from '@/lib/model/highlight';
import { locatorAt } from '@/lib/model/locator-fields';
import type { QuoteSelector } from '@/lib/text/matching/context';
import { findWords } from '@/lib/text/matching/find-words';
import { Refusal } from '@/lib/text/refusal';

/** A quote marks struck words with tildes, which are not in the article. */
const unmarked = ({ exact, prefix, suffix }: QuoteSelector): QuoteSelector => ({
  exact: exact.replaceAll('~~', ''),
  prefix: prefix?.replaceAll('~~', ''),
  suffix: suffix?.replaceAll('~~', ''),
});

export class ShownCopy {
  #index?: QuotedIndex;
  #captures: Capture[] = [];
  /** By a capture's words and context. */
  readonly #anchors = new Map<string, Anchor | undefined>();

  constructor(
    readonly copy: Copy,
    readonly article: HTMLElement,
  ) {}

  get #quoted(): QuotedIndex {
    this.#index ??= new QuotedIndex(this.article);
    return this.#index;
  }

  /** Where some words of the copy's whole text are. */
  rangeOfWords(words: QuoteSelector): Range | undefined {
    const found = findWords([this.#quoted], unmarked(words));
    return found && this.#quoted.rangeOf(found.match);
  }

  /** A capture's own anchor has the live page's markup in it, such as its drawing of a formula, and its quote has not. */
  #anchorHere({ text, context, correction }: Capture): Anchor | undefined {
    if (!context || correction) return undefined;
    const words = unmarked({ exact: text, prefix: context.before, suffix: context.after });
    const key = JSON.stringify(words);
    if (!this.#anchors.has(key)) {
      const match = this.#quoted.matcher.find(words);
      const range = match?.state === 'exact' ? this.#quoted.rangeOf(match) : undefined;
      this.#anchors.set(key, range && describeRange(this.article, range));
    }
    return this.#anchors.get(key);
  }

  /** Takes these as the page's captures. */
  highlightsOf(captures: Capture[]): Highlight[] {
    this.#captures = captures;
    return captures.map((capture) => {
      const { id, weight, anchor, text } = capture;
      return { id, weight, anchor: this.#anchorHere(capture) ?? (anchor?.exact ? anchor : { exact: text }) };
    });
  }

  /** The page as it was kept, with no words. */
  get origin(): Quote {
    const { id: copyId, url, title } = this.copy;
    return { text: '', locator: locatorAt(url), metadata: { kind: 'web', url, title, copyId } };
  }

  /** As the live page would have given it. Only the article is quoted, whatever else the selection takes in. */
  quote(selected: Selected): Quote | undefined {
    const range = 'range' in selected && selected.range instanceof Range ? selected.range.cloneRange() : undefined;
    if (!range?.intersectsNode(this.article)) return undefined;
    if (!this.article.contains(range.startContainer)) range.setStart(this.article, 0);
    if (!this.article.contains(range.endContainer)) range.setEnd(this.article, this.article.childNodes.length);
    if (joinsPartsOfCopy(this.article, range))
      throw new Refusal('These passages do not follow each other on the page. Select on one side of the dashed line.');
    const read = readQuote({ ...selected, range, raw: undefined });
    if (!read) return undefined;
    const { locator, metadata } = this.origin;
    // A copy of a chat does not say whose turn the words were in.
    const quote = { ...read, locator, metadata, modelWritten: isByModel({ text: read.text, locator, metadata }) };
    if (!read.anchor) return quote;
    // An offset in the copy means nothing on the live page.
    const { position, ...anchor } = read.anchor;
    const isHere = (other?: Anchor): boolean => other?.prefix === anchor.prefix && other?.suffix === anchor.suffix;
    // A passage that was captured on the live page is known by its context there, and must not be saved twice.
    const earlier = this.#captures.find((capture) => capture.text === read.text && isHere(this.#anchorHere(capture)));
    return { ...quote, anchor: earlier?.anchor ?? anchor };
  }
}

export const onScreen: { shown?: ShownCopy } = {};

export const readCopySelection = (selected: Selected | undefined): Quote | undefined =>
  selected && onScreen.shown?.quote(selected);

export const placeRegionInCopy = (): Quote | null => onScreen.shown?.origin ?? null;
