import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startOnce } from '@/lib/browser/frame-globals';
import { hostComposer } from '@/lib/browser/host-composer';

export default defineUnlistedScript(() => startOnce('composer-host', hostComposer));
