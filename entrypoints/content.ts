import { defineContentScript } from 'wxt/utils/define-content-script';
import { startOnce } from '@/lib/capture/browser/frame-globals';
import { listenForPadKeys } from '@/lib/capture/browser/pad-keys';
import { trackSelection } from '@/lib/capture/page/selection';

export default defineContentScript({
  matches: ['<all_urls>'],
  allFrames: true,
  matchOriginAsFallback: true,
  runAt: 'document_start',
  noScriptStartedPostMessage: true,
  main() {
    startOnce('content', () => {
      globalThis.argusSelection = trackSelection();
      listenForPadKeys(globalThis.argusSelection.hold);
    });
  },
});
