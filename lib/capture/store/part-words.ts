import type { Capture } from '@/lib/model/capture';
import type { Command } from '@/lib/store/commit';

/** Whether the text is the quote with more spaces in it, and nothing else. */
function onlyAddsSpaces(quote: string, text: string): boolean {
  let matched = 0;
  for (const character of text.split('')) {
    if (character === quote[matched]) matched++;
    else if (character !== ' ') return false;
  }
  return matched === quote.length && text !== quote && !text.includes('  ');
}

const isAsImported = ({ kind, anchor, correction }: Capture): boolean =>
  kind === 'quote' && !!anchor && !anchor.version && !correction;

/** Parts the words that another tool ran together, as their page shows them. It is no step of the user's. */
export function partWords(shownById: Map<string, string>): Command {
  return {
    async run(changes) {
      const captures = await changes.tables.captures.bulkGet([...shownById.keys()]);
      const parted = captures.flatMap((capture) => {
        const text = shownById.get(capture?.id ?? '') ?? '';
        return capture && isAsImported(capture) && onlyAddsSpaces(capture.text, text) ? { ...capture, text } : [];
      });
      await changes.putAll('captures', parted);
      changes.touchedSessionIds.clear();
    },
  };
}
