import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startOnce } from '@/lib/capture/browser/frame-globals';
import { hostNotes } from '@/lib/capture/browser/host-notes';

export default defineUnlistedScript(() => startOnce('note', hostNotes));
