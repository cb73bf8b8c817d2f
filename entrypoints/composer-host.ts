import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { hostComposer } from '@/lib/ask/browser/host-composer';
import { startOnce } from '@/lib/capture/browser/frame-globals';

export default defineUnlistedScript(() => startOnce('composer-host', hostComposer));
