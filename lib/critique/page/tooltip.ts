import { OverlayFrame } from '@/lib/capture/page/overlay-frame';
import { clamp, closedHost, element } from '@/lib/documents/web/page/dom/overlay';
import styles from './tooltip.css?inline';

const [WIDTH, HEIGHT, GAP] = [340, 200, 4];

/** It stands below its words, or above them where there is more room. */
class FindingFrame extends OverlayFrame {
  constructor(url: string, isRetired: () => boolean, { left, top, bottom }: DOMRect) {
    const isAbove = bottom + GAP + HEIGHT > innerHeight && top > innerHeight - bottom;
    super('argus-finding', { url: isAbove ? url.replace('#', '?above#') : url, title: 'Finding', styles, isRetired });
    this.frame.tabIndex = -1;
    this.place({
      left: clamp(left, 0, innerWidth - WIDTH),
      top: isAbove ? top - GAP - HEIGHT : bottom + GAP,
      width: Math.min(WIDTH, innerWidth),
      height: HEIGHT,
    });
  }
}

/**
 * A finding's note may speak of the library, so it is shown by a page of the extension in a frame. Painted words cannot
 * take the focus, so each finding also has a stop for the Tab key here, after the page's own.
 */
export class Tooltip {
  readonly #stops = element('div', '');
  readonly #host = closedHost('argus-findings', styles, this.#stops);
  #frame?: FindingFrame;
  #shownId?: string;

  constructor(
    private readonly frameUrlOf: (id: string) => Promise<string | null>,
    private readonly isRetired: () => boolean,
  ) {}

  setStops(stops: { label: string; onFocus(): void }[]): void {
    this.hide();
    this.#stops.replaceChildren(
      ...stops.map(({ label, onFocus }) => {
        const button = element('button', '', label);
        button.addEventListener('focus', onFocus);
        button.addEventListener('blur', () => this.hide());
        return button;
      }),
    );
    // Outside the body, so that the page's own text and layout stay as they are.
    if (stops.length > 0) document.documentElement.append(this.#host);
    else this.#host.remove();
  }

  async show(id: string, range: Range): Promise<void> {
    if (id === this.#shownId) return;
    this.hide();
    this.#shownId = id;
    const url = await this.frameUrlOf(id);
    if (!url || id !== this.#shownId || this.#frame) return;
    this.#frame = new FindingFrame(url, this.isRetired, range.getBoundingClientRect());
  }

  hide(): void {
    this.#frame?.close();
    [this.#frame, this.#shownId] = [undefined, undefined];
  }
}
