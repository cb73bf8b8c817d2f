import type { Anchor } from '@/lib/model/anchor';
import type { Highlight, PageCheck } from '@/lib/model/highlight';
import { locateAll } from '../anchoring/anchor';
import { markedText } from '../anchoring/range-text';
import { textRoot } from '../dom/shadow-root';
import { listenForClicks } from './clicks';
import { LocatedQuote, PATIENCE_MS } from './located-quote';
import { PageWatch } from './page-watch';
import { flash, paint } from './paint';
import { scrollToRange } from './scroll';

export interface HighlighterEvents {
  onChecked(checks: PageCheck[]): void;
  onClick(highlight: Highlight, range: Range, click: MouseEvent): void;
  /** Where a quote is that was captured in this very document, which spares indexing the page after each press. */
  rangeOf(anchor: Anchor): Range | undefined;
  /** Once the extension has been updated, a newer script paints this page and this one must keep still. */
  isRetired(): boolean;
}

/** Keeps a document's captures painted while the document changes. */
export class Highlighter {
  readonly #events: HighlighterEvents;
  readonly #watch = new PageWatch(() => this.#check());
  #passages = new Map<string, LocatedQuote>();
  #soughtId?: string;
  #lastLook?: ReturnType<typeof setTimeout>;

  constructor(events: HighlighterEvents) {
    this.#events = events;
    listenForClicks(
      () =>
        [...this.#passages.values()].flatMap(({ highlight, range }) =>
          range ? [[highlight, range] as [Highlight, Range]] : [],
        ),
      (...clicked) => events.isRetired() || events.onClick(...clicked),
    );
    document.addEventListener('readystatechange', () => this.#passages.size > 0 && this.#watch.checkNow());
    // A reader who has started to read is not carried off to a passage that arrives late.
    for (const type of ['wheel', 'pointerdown', 'keydown']) {
      addEventListener(type, () => this.scrollTo(undefined), { capture: true, passive: true });
    }
  }

  /** Shows these and no others. A passage that is painted already is not looked for again. */
  show(highlights: Highlight[]): void {
    const known = this.#passages;
    const passageOf = (highlight: Highlight): LocatedQuote => {
      const passage = known.get(highlight.id);
      // A capture can be given another selection.
      const isSame = JSON.stringify(passage?.highlight.anchor) === JSON.stringify(highlight.anchor);
      return passage && isSame ? Object.assign(passage, { highlight }) : this.#newPassage(highlight);
    };
    this.#passages = new Map(highlights.map((highlight) => [highlight.id, passageOf(highlight)]));
    this.#paint();
    const isSettled =
      known.size > 0 && !this.#soughtId && [...this.#passages.values()].every(({ isIntact }) => isIntact);
    if (highlights.length === 0) this.#watch.stop();
    else if (!isSettled) this.#watch.checkNow();
  }

  #newPassage(highlight: Highlight): LocatedQuote {
    const passage = new LocatedQuote(highlight);
    const range = this.#events.rangeOf(highlight.anchor);
    const { exact, marked = exact } = highlight.anchor;
    if (range && markedText(textRoot(), range) === marked) passage.moveTo({ state: 'exact', range });
    return passage;
  }

  /** Scrolls to a capture at the next check that finds it. */
  scrollTo(captureId: string | undefined): void {
    this.#soughtId = captureId;
  }

  async #check(): Promise<void> {
    if (this.#events.isRetired()) return this.#watch.stop();
    const unsettled = [...this.#passages.values()].filter((passage) => !passage.isIntact);
    const anchors = unsettled.map(({ highlight }) => highlight.anchor);
    const locations = document.documentElement ? await locateAll(textRoot(), anchors) : [];
    for (const [index, location] of locations.entries()) unsettled[index]?.moveTo(location);
    this.#paint();
    this.#scroll();

    const passages = [...this.#passages.values()];
    const news = passages.flatMap((passage) => passage.takeNews() ?? []);
    if (news.length > 0) this.#events.onChecked(news);
    // Text can arrive with no change to hear of, as when a style sheet loads or a shadow root is attached.
    clearTimeout(this.#lastLook);
    if (document.readyState === 'complete' && passages.some(({ isAwaited }) => isAwaited)) {
      this.#lastLook = setTimeout(() => this.#passages.size > 0 && this.#watch.checkNow(), PATIENCE_MS / 4);
    }
  }

  #paint(): void {
    paint(
      [...this.#passages.values()].flatMap(({ range, location, highlight: { weight, anchor } }) =>
        // Without context, an anchor is only the cleaned quote, which differs from the page by its footnote markers.
        range ? { range, weight, isChanged: location.state === 'changed' && anchor.prefix !== undefined } : [],
      ),
    );
  }

  #scroll(): void {
    const range = this.#passages.get(this.#soughtId ?? '')?.range;
    if (!range) return;
    scrollToRange(range);
    flash(range);
    // Until then, images that load above the passage can push it out of view again.
    if (document.readyState === 'complete') this.#soughtId = undefined;
  }
}
