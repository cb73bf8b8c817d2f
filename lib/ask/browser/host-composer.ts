import { onMessage } from '@/lib/browser/messages';
import { isOrphaned } from '@/lib/capture/browser/frame-globals';
import { tellComposer } from '@/lib/capture/browser/tell-composer';
import { awaitSelection } from '../page/await-selection';
import { ComposerFrame } from '../page/composer-frame';

/** A page's side of the composer. The two speak through the extension's messages, and never through `postMessage`. */
export function hostComposer(): void {
  let frame: ComposerFrame | undefined;
  let awaiting: AbortController | undefined;

  onMessage('showComposer', ({ data: url }) => {
    if (frame?.isAlive) tellComposer('summoned');
    else frame = new ComposerFrame(url, isOrphaned);
    return { wasThere: frame.isAlive };
  });
  onMessage('shapeComposer', ({ data: { shape, height } }) => frame?.reshape(shape, height));
  onMessage('isFocusOnPage', () => document.hasFocus() && !frame?.hasFocus);
  onMessage('awaitSelection', ({ data: isAwaited }) => {
    awaiting?.abort();
    awaiting = new AbortController();
    if (isAwaited) awaitSelection(tellComposer, awaiting.signal);
  });

  // A site can keep a click from moving the focus, which is how the composer notices one otherwise.
  addEventListener(
    'pointerdown',
    (event) => event.isTrusted && frame?.shape === 'open' && frame.isMissedBy(event) && tellComposer('clicked'),
    true,
  );
}
