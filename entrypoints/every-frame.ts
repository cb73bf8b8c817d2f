// The manifest lists this as its content script. WXT would add 3 KB to one that it knew as such, which every page would run.
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { loadBars, startOnce } from '@/lib/capture/browser/frame-globals';
import { listenForPadKeys } from '@/lib/capture/browser/pad-keys';
import { createPressSender } from '@/lib/capture/browser/send-press';
import { watchSelecting } from '@/lib/capture/page/selecting';
import { trackSelection } from '@/lib/capture/page/selection';

export default defineUnlistedScript(() =>
  startOnce('content', () => {
    const selection = trackSelection();
    const press = createPressSender(selection);
    globalThis.argusSelection = selection;
    globalThis.argusPress = press;
    watchSelecting({ onBegin: loadBars, onEnd: async (...end) => (await loadBars())?.atSelection(...end) });
    // Last, since no later listener hears a chord.
    listenForPadKeys(press);
  }),
);
