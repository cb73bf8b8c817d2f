import { clamp, closedHost, element, showOverlay } from '@/lib/documents/web/page/dom/overlay';
import styles from './note-frame.css?inline';
import { focusedElement } from './selection';

/** In pixels. */
const [WIDTH, HEIGHT, GAP] = [360, 136, 10];

/** The frame that a note is typed in. It is the extension's own page, so the site can neither read it nor hear its keys. */
export class NoteFrame {
  readonly #frame = element('iframe', '') as HTMLIFrameElement;
  readonly #host = closedHost('argus-note', styles, this.#frame);
  readonly #focusedBefore = focusedElement();

  /** It stands by the passage where that is in view, and otherwise in the toast's corner. */
  constructor(url: string, passage?: DOMRect) {
    document.querySelector('argus-note')?.remove();
    Object.assign(this.#frame, { src: url, title: 'ARGUS note' });
    const width = Math.min(WIDTH, innerWidth - 2 * GAP);
    const [right, bottom] = [innerWidth - width - 2 * GAP, innerHeight - HEIGHT - 2 * GAP];
    const isInView = passage?.height && passage.bottom > 0 && passage.top < innerHeight;
    const [left, top] = isInView
      ? [passage.left, passage.bottom > bottom ? passage.top - GAP - HEIGHT : passage.bottom + GAP]
      : [right, bottom];
    Object.assign(this.#frame.style, {
      width: `${width}px`,
      height: `${HEIGHT}px`,
      left: `${clamp(left, GAP, right)}px`,
      top: `${clamp(top, GAP, innerHeight - HEIGHT)}px`,
    });
    showOverlay(this.#host, this.#frame);
  }

  show(): void {
    this.#frame.className = 'shown';
    this.#frame.focus({ preventScroll: true });
  }

  close(): void {
    const hadFocus = document.activeElement === this.#host;
    this.#host.remove();
    if (!hadFocus) return;
    window.focus();
    if (this.#focusedBefore instanceof HTMLElement) this.#focusedBefore.focus({ preventScroll: true });
  }
}
