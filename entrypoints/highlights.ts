import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { followHighlights } from '@/lib/capture/browser/follow-highlights';
import { startOnce } from '@/lib/capture/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('highlights', followHighlights));
