import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { followFindings } from '@/lib/browser/critique/follow-findings';
import { startOnce } from '@/lib/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('findings', followFindings));
