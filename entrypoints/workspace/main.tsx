import { verifyNewSources } from '@/components/discoveries/verify-new-sources';
import { importDroppedFiles } from '@/components/import/open-import';
import { mountScreen } from '@/components/library/mount-screen';
import { Workspace } from '@/components/workspace/Workspace';
import { joinPad } from '@/lib/browser/join-pad';

joinPad();
mountScreen(<Workspace />);
verifyNewSources();
importDroppedFiles();
