import { TimeSlice } from '../anchoring/time-slice';
import { shadowOf } from '../anchoring/walk';
import { isOwnOverlay } from '../dom/until-changed';

const MIN_PAUSE_MS = 250;
const MAX_PAUSE_MS = 15_000;
/** On a page that never rests, the pause grows to this many times what a check takes: 2% of the page's time. */
const PAUSE_PER_COST = 50;
const GROWTH = 1.5;
/** After so long without a change, the next one is checked promptly again. */
const REST_MS = 3000;

const CHANGES = { subtree: true, childList: true, characterData: true, attributeFilter: ['class', 'style', 'hidden'] };

async function* treesIn(tree: Document | ShadowRoot, slice: TimeSlice): AsyncGenerator<Node> {
  yield tree;
  const walker = document.createTreeWalker(tree, NodeFilter.SHOW_ELEMENT);
  for (let steps = 1; walker.nextNode(); steps++) {
    const shadowRoot = shadowOf(walker.currentNode);
    if (shadowRoot) yield* treesIn(shadowRoot, slice);
    if (steps % 1024 === 0 && slice.isOver) await slice.giveWay();
  }
}

/**
 * Runs a check after the page has changed, one at a time. It hears of one change and then stops listening until
 * the next check, so a storm of changes costs no more than one.
 */
export class PageWatch {
  readonly #check: () => Promise<void>;
  readonly #observer = new MutationObserver((changes) => changes.every(isOwnOverlay) || this.#onChange());
  readonly #changes: MutationObserverInit;
  #timer?: ReturnType<typeof setTimeout>;
  #running = Promise.resolve();
  #isQueued = false;
  #isStopped = true;
  #ceilingMs = MIN_PAUSE_MS;
  #costMs = 0;
  #checkedAt = 0;

  constructor(check: () => Promise<void>, moreAttributes: string[] = []) {
    this.#check = check;
    this.#changes = { ...CHANGES, attributeFilter: [...CHANGES.attributeFilter, ...moreAttributes] };
  }

  checkNow(): void {
    this.#isStopped = false;
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#running = this.#running.then(() => this.#run()).catch(reportError);
  }

  stop(): void {
    this.#isStopped = true;
    this.#observer.disconnect();
    clearTimeout(this.#timer);
  }

  async #run(): Promise<void> {
    this.#isQueued = false;
    if (this.#isStopped) return;
    clearTimeout(this.#timer);
    this.#checkedAt = performance.now();
    for await (const tree of treesIn(document, new TimeSlice())) {
      if (!this.#isStopped) this.#observer.observe(tree, this.#changes);
    }
    await this.#check();
    this.#costMs = performance.now() - this.#checkedAt;
  }

  #onChange(): void {
    this.#observer.disconnect();
    const hasRested = performance.now() - this.#checkedAt > REST_MS;
    this.#ceilingMs = hasRested ? MIN_PAUSE_MS : Math.min(GROWTH * this.#ceilingMs, MAX_PAUSE_MS);
    const pause = Math.max(MIN_PAUSE_MS, Math.min(PAUSE_PER_COST * this.#costMs, this.#ceilingMs));
    this.#timer = setTimeout(() => this.checkNow(), pause);
  }
}
