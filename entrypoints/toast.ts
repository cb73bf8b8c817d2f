import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { answerToasts } from '@/lib/capture/browser/answer-toasts';
import { startOnce } from '@/lib/capture/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('toast', answerToasts));
