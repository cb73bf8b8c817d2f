import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { onMessage } from '@/lib/browser/messages';
import { startOnce } from '@/lib/capture/browser/frame-globals';
import { chatHere, siteHere } from '@/lib/documents/chat/page/chat-sites';
import { snapshotParts } from '@/lib/documents/web/page/copy/snapshot';
import { untilChanged } from '@/lib/documents/web/page/dom/until-changed';
import { pageKey } from '@/lib/model/page-key';

export default defineUnlistedScript(() => {
  startOnce('snapshot', () => {
    let parts: ReturnType<typeof snapshotParts> | undefined;
    const stateOf = untilChanged(() => ({ isTaken: false }));
    let state = stateOf(document);
    onMessage('isAsInSnapshot', () => stateOf(document).isTaken);
    onMessage('snapshotPart', async ({ data: { url, isFirst } }) => {
      if (isFirst && (siteHere() ?? chatHere())) return null;
      if (isFirst) [parts, state] = [snapshotParts(), stateOf(document)];
      const part = (await parts?.next())?.value;
      // An application can show another page in the same document.
      if (!part || pageKey(location.href) !== pageKey(url)) throw new Error('The page was left');
      if (!part.end) return part;
      parts = undefined;
      // No observer of the document hears of a change in a shadow root.
      state.isTaken = !part.end.hasShadowText;
      return part;
    });
  });
});
