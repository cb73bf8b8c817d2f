import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { answerRegions } from '@/lib/capture/browser/answer-regions';
import { startOnce } from '@/lib/capture/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('region', answerRegions));
