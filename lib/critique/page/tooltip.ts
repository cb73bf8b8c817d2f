import { closedHost, element } from '@/lib/documents/web/page/dom/overlay';
import styles from './tooltip.css?inline';

const [WIDTH, HEIGHT, GAP] = [340, 200, 4];

/**
 * A finding's note may speak of the library, so it is shown by a page of the extension in a frame. Painted words cannot
 * take the focus, so each finding also has a stop for the Tab key here, after the page's own.
 */
export class Tooltip {
  readonly #stops = element('div', '');
  readonly #layer = element('div', '', this.#stops);
  readonly #host = closedHost('argus-findings', styles, this.#layer);
  #frame?: HTMLElement;
  #shownId?: string;

  constructor(private readonly frameUrlOf: (id: string) => Promise<string | null>) {
    this.#host.toggleAttribute('data-argus-overlay', true);
  }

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
    const { left, top, bottom } = range.getBoundingClientRect();
    const isAbove = bottom + GAP + HEIGHT > innerHeight && top > innerHeight - bottom;
    const src = isAbove ? url.replace('#', '?above#') : url;
    const frame = Object.assign(element('iframe', ''), { src, title: 'Finding', tabIndex: -1, popover: 'manual' });
    Object.assign(frame.style, {
      width: `min(${WIDTH}px, 100vw)`,
      height: `${HEIGHT}px`,
      left: `${Math.max(0, Math.min(left, innerWidth - WIDTH))}px`,
      top: `${isAbove ? top - GAP - HEIGHT : bottom + GAP}px`,
    });
    this.#frame = this.#layer.appendChild(frame);
    frame.showPopover();
  }

  hide(): void {
    this.#frame?.remove();
    [this.#frame, this.#shownId] = [undefined, undefined];
  }
}
