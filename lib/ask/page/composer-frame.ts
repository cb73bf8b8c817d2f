import { focusedElement } from '@/lib/capture/page/selection';
import { closedHost, element, overlayParent } from '@/lib/documents/web/page/dom/overlay';
import type { ComposerShape } from '@/lib/protocol/composer';
import styles from './composer-frame.css?inline';

/** The composer's frame on a site. Inside a closed shadow root, it is not even among the site's `frames`. */
export class ComposerFrame {
  /** Nothing until the composer has spoken. */
  shape?: ComposerShape;
  readonly #frame = element('iframe', '') as HTMLIFrameElement;
  readonly #host = closedHost('argus-composer', styles, this.#frame);
  readonly #parent = overlayParent();
  #focusedBefore: Element | null = null;

  constructor(url: string) {
    // One from before ARGUS was updated is dead, and so is one that was loaded again with its spent token.
    for (const earlier of document.querySelectorAll('argus-composer')) earlier.remove();
    const onReload = (): void => this.#frame.addEventListener('load', () => this.#host.remove());
    this.#frame.addEventListener('load', onReload, { once: true });
    Object.assign(this.#frame, { src: url, title: 'ARGUS composer', popover: 'manual' });
    this.#parent.append(this.#host);
    this.#frame.showPopover();
  }

  get isAlive(): boolean {
    return !!this.shape && this.#host.isConnected && this.#parent === overlayParent();
  }

  get hasFocus(): boolean {
    return document.activeElement === this.#host;
  }

  /** Just after the frame has changed size, the browser can still send the page a click that was on the frame. */
  isMissedBy({ target }: Event): boolean {
    return target !== this.#host;
  }

  reshape(shape: ComposerShape, height: number): void {
    const isChange = shape !== this.shape;
    this.shape = shape;
    this.#frame.className = shape;
    if (height > 0) this.#frame.style.height = `${height}px`;
    if (!isChange) return;
    if (shape === 'open' && !this.hasFocus) this.#focusedBefore = focusedElement();
    if ((shape === 'dismissed' || shape === 'highlight') && this.hasFocus) {
      window.focus();
      this.#frame.blur();
      if (this.#focusedBefore instanceof HTMLElement) this.#focusedBefore.focus({ preventScroll: true });
    }
  }
}
