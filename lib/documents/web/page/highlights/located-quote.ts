import type { Highlight, PageCheck } from '@/lib/model/highlight';
import type { Location } from '../anchoring/anchor';
import { createMarkReader, hasMarks } from '../anchoring/marks';
import { markedText, rangeText } from '../anchoring/range-text';
import { textRoot } from '../dom/shadow-root';

/** How long a loaded page has to bring a passage, before that is reported missing. */
export const PATIENCE_MS = 6000;

/** With the whole of its outer nodes, since an edit just outside a range can change its first or last word. */
const readingOf = (range: Range): string =>
  [
    range.startContainer.nodeValue,
    hasMarks(range, createMarkReader()) ? markedText(textRoot(), range) : range.toString(),
    range.endContainer.nodeValue,
  ].join('\n');

/** An error page says nothing of what the page holds, unless it says that the page is gone. */
function isErrorPage(): boolean {
  const [{ responseStatus = 0 } = {}] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return responseStatus >= 400 && responseStatus !== 404 && responseStatus !== 410;
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Other tools quote a page's raw text, which has nothing between two lines or paragraphs: "sang<br>while" is "sangwhile". */
function partedText({ anchor }: Highlight, range: Range): { parted: string } | undefined {
  if (anchor.version || squeezed(range.toString()) !== squeezed(anchor.exact)) return undefined;
  const parted = squeezed(rangeText(textRoot(), range).exact);
  return parted === squeezed(anchor.exact) ? undefined : { parted };
}

/** One capture on this page: where it is now, and what has been reported of it. */
export class LocatedQuote {
  highlight: Highlight;
  location: Location = { state: 'missing' };
  #reading = '';
  #awaitedSince = performance.now();
  #reported = '';

  constructor(highlight: Highlight) {
    this.highlight = highlight;
  }

  get range(): Range | undefined {
    return this.location.state === 'missing' ? undefined : this.location.range;
  }

  /** Whether there is no need to look for it again. */
  get isIntact(): boolean {
    const { location } = this;
    return (
      location.state === 'exact' &&
      location.range.startContainer.isConnected &&
      readingOf(location.range) === this.#reading
    );
  }

  /** Whether it is neither found nor given up yet. */
  get isAwaited(): boolean {
    return !this.range && this.#reported !== 'missing';
  }

  moveTo(location: Location): void {
    if (this.range || document.readyState !== 'complete') this.#awaitedSince = performance.now();
    this.location = location;
    this.#reading = this.range ? readingOf(this.range) : '';
  }

  /** What has not been reported yet, once it is safe to say. */
  takeNews(): PageCheck | undefined {
    const check = this.#check();
    const summary = check?.state === 'changed' ? `changed to ${check.text}` : check?.state;
    if (!summary || summary === this.#reported) return undefined;
    this.#reported = summary;
    return check?.state !== 'exact' && isErrorPage() ? undefined : check;
  }

  #check(): PageCheck | undefined {
    const { location } = this;
    const captureId = this.highlight.id;
    if (location.state === 'exact') return { captureId, state: 'exact', ...partedText(this.highlight, location.range) };
    if (document.readyState !== 'complete') return undefined;
    if (location.state === 'changed')
      return { captureId, state: 'changed', text: markedText(textRoot(), location.range) };
    return performance.now() - this.#awaitedSince >= PATIENCE_MS ? { captureId, state: 'missing' } : undefined;
  }
}
