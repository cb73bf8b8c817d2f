import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Bars } from '@/lib/capture/browser/bars';
import { startOnce } from '@/lib/capture/browser/frame-globals';

export default defineUnlistedScript(() => {
  const { argusSelection: selection, argusPress: press } = globalThis;
  if (selection && press) startOnce('bar', () => (globalThis.argusBars = new Bars(selection, press)));
});
