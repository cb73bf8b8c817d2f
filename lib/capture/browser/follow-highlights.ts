import { onMessage, sendMessage } from '@/lib/browser/messages';
import { Highlighter } from '@/lib/documents/web/page/highlights/highlighter';
import { isOrphaned, loadBars, rangeJustQuoted } from './frame-globals';

/** Paints this frame's captures. It asks for them itself, so the worker knows by `sender` which page gets them. */
export function followHighlights(): void {
  const highlighter = new Highlighter({
    onChecked: (checks) => void sendMessage('reportChecks', checks),
    onClick: async (...clicked) => (await loadBars())?.atHighlight(...clicked),
    rangeOf: rangeJustQuoted,
    isRetired: isOrphaned,
  });

  let latest = 0;
  onMessage('refreshHighlights', async ({ data: soughtId }) => {
    const request = ++latest;
    if (soughtId) highlighter.scrollTo(soughtId);
    const highlights = await sendMessage('ownHighlights');
    if (request === latest) highlighter.show(highlights);
    return true as const;
  });
}
