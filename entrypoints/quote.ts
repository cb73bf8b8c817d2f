import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { answerQuotes } from '@/lib/capture/browser/answer-quotes';
import { startOnce } from '@/lib/capture/browser/frame-globals';

export default defineUnlistedScript(() => {
  const selection = globalThis.argusSelection;
  if (selection) startOnce('quote', () => answerQuotes(selection));
});
