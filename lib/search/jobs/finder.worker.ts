import pLimit from 'p-limit';
import { answerCalls } from '@/lib/browser/worker-calls';
import { createFinder, type Finder } from '../store/finder';

const finder = createFinder();
const inTurn = pLimit(1);

answerCalls(([call, wanted]: [keyof Finder, never]) => inTurn((): Promise<unknown> => finder[call](wanted)));
