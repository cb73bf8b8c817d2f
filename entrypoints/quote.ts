import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startOnce } from '@/lib/browser/frame-globals';
import { onMessage } from '@/lib/browser/messages';
import { readSighting } from '@/lib/page/metadata/read-sighting';
import { readQuote } from '@/lib/page/read-quote';

export default defineUnlistedScript(() => {
  const selection = globalThis.argusSelection;
  if (!selection) return;
  startOnce('quote', () => {
    onMessage('readQuote', ({ data: pressedAt }) => ({
      quote: readQuote(selection.at(pressedAt)),
      frame: selection.state(pressedAt),
    }));
    onMessage('readSighting', () => readSighting(document));
  });
});
