import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startOnce } from '@/lib/browser/frame-globals';
import { onMessage } from '@/lib/browser/messages';
import { readSighting } from '@/lib/page/metadata/read-sighting';
import { createQuoteReader } from '@/lib/page/read-ahead';

export default defineUnlistedScript(() => {
  const selection = globalThis.argusSelection;
  if (!selection) return;
  startOnce('quote', () => {
    const readQuote = createQuoteReader(selection.now);
    onMessage('readQuote', ({ data: pressedAt }) => {
      const selected = selection.at(pressedAt);
      const quote = readQuote(selected);
      if (quote?.anchor && selected && 'range' in selected && selected.range instanceof Range)
        globalThis.argusLastQuoted = { anchor: quote.anchor, range: selected.range };
      return { quote, frame: selection.state(pressedAt) };
    });
    onMessage('readSighting', () => readSighting(document));
  });
});
