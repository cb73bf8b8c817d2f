import { mountScreen } from '@/components/library/mount-screen';
import { Settings } from '@/components/settings/Settings';
import { joinPad } from '@/lib/browser/join-pad';

joinPad();
mountScreen(<Settings />);
