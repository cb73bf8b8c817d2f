import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { answerRegions } from '@/lib/browser/answer-regions';
import { startOnce } from '@/lib/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('region', answerRegions));
