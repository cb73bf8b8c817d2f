import { messageOf } from '@/lib/model/refusal';
import { createFinder, type Finder } from '@/lib/store/finder';

const finder = createFinder();
let work = Promise.resolve();

addEventListener('message', ({ data: [call, wanted], ports: [port] }: MessageEvent<[keyof Finder, never]>) => {
  work = work
    .then(async () => port?.postMessage({ result: await finder[call](wanted) }))
    .catch((error: unknown) => port?.postMessage({ problem: messageOf(error) }));
});
