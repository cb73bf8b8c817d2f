import { OverlayFrame } from '@/lib/capture/page/overlay-frame';
import type { ComposerShape } from '@/lib/protocol/composer';
import styles from './composer-frame.css?inline';

/** The composer's frame on a site. */
export class ComposerFrame extends OverlayFrame {
  /** Nothing until the composer has spoken. */
  shape?: ComposerShape;

  constructor(url: string, isRetired: () => boolean) {
    super('argus-composer', { url, title: 'ARGUS composer', styles, isRetired });
  }

  get isAlive(): boolean {
    return !!this.shape && this.isReachable;
  }

  reshape(shape: ComposerShape, height: number): void {
    const isChange = shape !== this.shape;
    this.shape = shape;
    this.frame.className = shape;
    if (height > 0) this.frame.style.height = `${height}px`;
    if (!isChange) return;
    if (shape === 'open') this.rememberFocus();
    if (shape === 'dismissed' || shape === 'highlight') this.returnFocus();
  }
}
