import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startOnce } from '@/lib/capture/browser/frame-globals';
import { followFindings } from '@/lib/critique/browser/follow-findings';

export default defineUnlistedScript(() => startOnce('findings', followFindings));
