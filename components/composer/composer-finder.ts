import type { Finder } from '@/lib/store/finder';
import { finder as inWorker } from '../ask/finder-client';

let inFrame: Promise<Finder> | undefined;

function here(): Promise<Finder> {
  inFrame ??= import('@/lib/store/finder').then(({ createFinder }) => createFinder());
  return inFrame;
}

/** On a site with a cross-origin embedder policy, the browser starts no Worker for the frame. */
export const composerFinder: Finder = {
  ...inWorker,
  find: (wanted) => inWorker.find(wanted).catch(async () => (await here()).find(wanted)),
  unembedded: (wanted) => inWorker.unembedded(wanted).catch(async () => (await here()).unembedded(wanted)),
};
