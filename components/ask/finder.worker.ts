import { createQueue } from '@/lib/model/queue';
import { createFinder, type Finder } from '@/lib/store/finder';
import { answerCalls } from '../library/worker-calls';

const finder = createFinder();
const inTurn = createQueue();

answerCalls(([call, wanted]: [keyof Finder, never]) => inTurn<unknown>(() => finder[call](wanted)));
