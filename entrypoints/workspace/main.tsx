import { importDroppedFiles } from '@/components/exchange/import/open-import';
import { fetchViewsAhead } from '@/components/shell/features';
import { mountScreen } from '@/components/shell/mount/mount-screen';
import { Workspace } from '@/components/shell/workspace/Workspace';
import { tell } from '@/components/ui/Snackbar';
import { verifyNewSources } from '@/lib/argument/jobs/verify-new-sources';
import { joinPad } from '@/lib/capture/browser/join-pad';

joinPad();
mountScreen(<Workspace />);
verifyNewSources(tell);
importDroppedFiles();
fetchViewsAhead();
