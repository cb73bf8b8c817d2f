import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { answerToasts } from '@/lib/browser/answer-toasts';
import { startOnce } from '@/lib/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('toast', answerToasts));
