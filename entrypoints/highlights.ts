import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { followHighlights } from '@/lib/browser/follow-highlights';
import { startOnce } from '@/lib/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('highlights', followHighlights));
