import { mountScreen } from '@/components/shell/mount/mount-screen';
import { Settings } from '@/components/shell/settings/Settings';
import { joinPad } from '@/lib/capture/browser/join-pad';

joinPad();
mountScreen(<Settings />, { needsFiling: false });
