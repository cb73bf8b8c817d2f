import { type LayoutJob, layOut } from '@/lib/graph/layout';
import { answerCalls } from '../library/worker-calls';

answerCalls(async (job: LayoutJob) => layOut(job));
