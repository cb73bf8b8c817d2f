import { expose } from 'comlink';
import pLimit from 'p-limit';
import { createFinder, type Finder } from '../store/finder';

const finder = createFinder();
const inTurn = pLimit(1);

expose({
  find: (wanted) => inTurn(() => finder.find(wanted)),
  sample: (wanted) => inTurn(() => finder.sample(wanted)),
  candidates: (wanted) => inTurn(() => finder.candidates(wanted)),
  unembedded: (wanted) => inTurn(() => finder.unembedded(wanted)),
} satisfies Finder);
