import { clamp } from '@/lib/documents/web/page/dom/overlay';
import styles from './note-frame.css?inline';
import { OverlayFrame } from './overlay-frame';

/** In pixels. */
const [WIDTH, HEIGHT, GAP] = [360, 136, 10];

/** The frame that a note is typed in. */
export class NoteFrame extends OverlayFrame {
  /** It stands by the passage where that is in view, and otherwise in the toast's corner. */
  constructor(url: string, passage?: DOMRect) {
    super('argus-note', { url, title: 'ARGUS note', styles });
    this.rememberFocus();
    const width = Math.min(WIDTH, innerWidth - 2 * GAP);
    const [right, bottom] = [innerWidth - width - 2 * GAP, innerHeight - HEIGHT - 2 * GAP];
    const isInView = passage?.height && passage.bottom > 0 && passage.top < innerHeight;
    const [left, top] = isInView
      ? [passage.left, passage.bottom > bottom ? passage.top - GAP - HEIGHT : passage.bottom + GAP]
      : [right, bottom];
    this.place({ left: clamp(left, GAP, right), top: clamp(top, GAP, innerHeight - HEIGHT), width, height: HEIGHT });
  }

  show(): void {
    this.frame.className = 'shown';
    this.frame.focus({ preventScroll: true });
  }
}
