import { verifyNewSources } from '@/components/argument/discoveries/verify-new-sources';
import { importDroppedFiles } from '@/components/exchange/import/open-import';
import { mountScreen } from '@/components/shell/palette/mount-screen';
import { Workspace } from '@/components/shell/workspace/Workspace';
import { joinPad } from '@/lib/capture/browser/join-pad';

joinPad();
mountScreen(<Workspace />);
verifyNewSources();
importDroppedFiles();
