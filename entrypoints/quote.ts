import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { onMessage } from '@/lib/browser/messages';
import { startOnce } from '@/lib/capture/browser/frame-globals';
import { createQuoteReader } from '@/lib/capture/page/read-ahead';
import { readMetadata } from '@/lib/documents/web/page/metadata/describe-page';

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
    onMessage('readMetadata', () => readMetadata(document));
  });
});
