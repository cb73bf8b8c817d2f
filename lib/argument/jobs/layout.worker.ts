import { answerCalls } from '@/lib/browser/worker-calls';
import { type LayoutJob, layOut } from '../graph/layout';

answerCalls(async (job: LayoutJob) => layOut(job));
