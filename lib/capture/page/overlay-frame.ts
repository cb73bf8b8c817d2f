import { closedHost, element, type OverlayTag, overlayParent, showOverlay } from '@/lib/documents/web/page/dom/overlay';
import frameStyles from './overlay-frame.css?inline';
import { focusedElement } from './selection';

interface FramedPage {
  url: string;
  title: string;
  styles: string;
  /** True once ARGUS has been updated, after which a click on the site closes the frame. Not for one with unsaved words. */
  isRetired?(): boolean;
}

/**
 * A page of the extension's above a site, which can neither read it nor hear its keys. Inside a closed shadow root, it
 * is not even among the site's `frames`. A site has one of each tag at a time.
 */
export class OverlayFrame {
  protected readonly frame = element('iframe', '') as HTMLIFrameElement;
  readonly #host: HTMLElement;
  readonly #shown = new AbortController();
  #focusedBefore: Element | null = null;

  constructor(tag: OverlayTag, { url, title, styles, isRetired }: FramedPage) {
    for (const earlier of document.querySelectorAll(tag)) earlier.remove();
    this.#host = closedHost(tag, frameStyles + styles, Object.assign(this.frame, { src: url, title }));
    this.#host.toggleAttribute('data-argus-overlay', true);
    this.#host.toggleAttribute('hidden', !!globalThis.argusHighlightsHidden);
    const options = { capture: true, signal: this.#shown.signal };
    // A frame that loads a second time has been left by its page, or has a token that is spent.
    let loads = 0;
    this.frame.addEventListener('load', () => ++loads > 1 && this.close(), options);
    addEventListener('pointerdown', (event) => isRetired?.() && this.isMissedBy(event) && this.close(), options);
    showOverlay(this.#host, this.frame);
  }

  /** A modal dialog that has opened since makes it inert. */
  get isReachable(): boolean {
    return this.#host.isConnected && this.#host.parentNode === overlayParent();
  }

  get hasFocus(): boolean {
    return document.activeElement === this.#host;
  }

  /** Just after the frame has changed size, the browser can still send the page a click that was on the frame. */
  isMissedBy({ target }: Event): boolean {
    return target !== this.#host;
  }

  close(): void {
    this.returnFocus();
    this.#shown.abort();
    this.#host.remove();
  }

  /** In the window's pixels. */
  protected place(box: Record<'left' | 'top' | 'width' | 'height', number>): void {
    for (const [name, length] of Object.entries(box)) this.frame.style.setProperty(name, `${length}px`);
  }

  protected rememberFocus(): void {
    if (!this.hasFocus) this.#focusedBefore = focusedElement();
  }

  protected returnFocus(): void {
    if (!this.hasFocus) return;
    window.focus();
    this.frame.blur();
    if (this.#focusedBefore instanceof HTMLElement) this.#focusedBefore.focus({ preventScroll: true });
  }
}
