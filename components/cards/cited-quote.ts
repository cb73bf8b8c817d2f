import { tell } from '@/components/ui/Snackbar';
import { type CitedQuote, writeCitedQuotes } from '@/lib/exchange/write/cited-quotes';
import type { Capture } from '@/lib/model/capture';
import type { Source } from '@/lib/model/source';
import { noticeLabel } from '@/lib/sources/standing';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { commit } from '@/lib/store/commit';
import { pictureOf } from '@/lib/store/queries/images';
import { getSource } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { askForCitationForm, citationForm } from './citation-form';

async function withPicture(quote: CitedQuote): Promise<CitedQuote> {
  const image = quote.capture.kind === 'region' ? await pictureOf(quote.capture.id) : undefined;
  return { ...quote, picture: image?.dataUrl };
}

/** Reads all that copying or dragging these needs. */
export function citedQuotesOf(captures: Capture[]): Promise<CitedQuote[]> {
  return Promise.all(
    captures.map(async (capture) => withPicture({ capture, source: await getSource(capture.sourceId) })),
  );
}

async function markAsExported(keys: string[]): Promise<void> {
  if (keys.length > 0) await commit(markKeysExported(keys));
}

/** What the writer should know before these stand in a manuscript. */
function cautionOf(quotes: CitedQuote[]): string | undefined {
  const notice = quotes.map(({ source }) => noticeLabel(source)).find(Boolean);
  const which = quotes.length > 1 ? 'One' : 'It';
  if (notice) return `${which} is from a source marked “${notice}”.`;
  if (quotes.some(({ capture }) => capture.doubt)) return `${which} has words that need a look.`;
  const lacksImage = citationForm.value !== 'plain' && quotes.some(({ capture }) => capture.kind === 'region');
  return lacksImage ? 'Only the plain form holds an image.' : undefined;
}

export async function copyCitedQuotes(quotes: CitedQuote[]): Promise<void> {
  const { text, html, keys } = writeCitedQuotes(quotes, citationForm.value);
  const parts = Object.entries({ 'text/plain': text, ...(html && { 'text/html': html }) });
  await navigator.clipboard.write([
    new ClipboardItem(Object.fromEntries(parts.map(([type, part]) => [type, new Blob([part], { type })]))),
  ]);
  await markAsExported(keys);
  const done =
    quotes.length > 1 ? `Copied ${counted(quotes.length, 'capture')} with citations` : 'Copied with citation';
  tell({
    text: [done, cautionOf(quotes)].filter(Boolean).join('. '),
    action: { label: 'Change form', run: () => askForCitationForm(() => copyCitedQuotes(quotes)) },
  });
}

export async function copyCitedQuote(capture: Capture, source: Source | undefined): Promise<void> {
  await copyCitedQuotes([await withPicture({ capture, source })]);
}

export function dragCitedQuotes({ dataTransfer, target }: DragEvent, quotes: CitedQuote[]): void {
  const { text, html, keys } = writeCitedQuotes(quotes, citationForm.value);
  dataTransfer?.setData('text/plain', text);
  if (html) dataTransfer?.setData('text/html', html);

  // Other programs do not all say whether they took a drop, so the keys have left unless this page took it.
  const dragging = new AbortController();
  const options = { signal: dragging.signal, capture: true };
  addEventListener('drop', () => dragging.abort(), options);
  target?.addEventListener(
    'dragend',
    () => {
      dragging.abort();
      const caution = cautionOf(quotes);
      if (caution) tell({ text: caution });
      void markAsExported(keys);
    },
    options,
  );
}

/** The caller may add types of its own, and sets `effectAllowed`. */
export function dragCitedQuote(event: DragEvent, capture: Capture, source: Source | undefined): void {
  dragCitedQuotes(event, [{ capture, source }]);
}
