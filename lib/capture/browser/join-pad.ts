import { onMessage } from '@/lib/browser/messages';
import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import type { Quote } from '@/lib/model/capture';
import { trackSelection } from '../page/selection';
import { answerToasts } from './answer-toasts';
import { listenForPadKeys } from './pad-keys';

type QuoteReader = (selected: Selected | undefined) => Quote | undefined | Promise<Quote | undefined>;

/** Makes an extension page in a tab work with the pad as a site does. Without a reader, it has nothing to quote. */
export function joinPad(readQuote?: QuoteReader): void {
  const selection = trackSelection();
  listenForPadKeys(selection.hold);
  answerToasts();
  onMessage('readOwnQuote', async ({ data: pressedAt }) => ({ quote: await readQuote?.(selection.at(pressedAt)) }));
}
