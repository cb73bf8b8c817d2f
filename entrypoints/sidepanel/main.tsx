import { importDroppedFiles } from '@/components/exchange/import/open-import';
import { mountScreen } from '@/components/shell/mount/mount-screen';
import { followIntents } from '@/components/shell/panel/follow-intents';
import { Panel } from '@/components/shell/panel/Panel';
import { tell } from '@/components/ui/Snackbar';
import { verifyNewSources } from '@/lib/argument/jobs/verify-new-sources';
import { joinAsPanel } from '@/lib/capture/browser/join-as-panel';

joinAsPanel();
mountScreen(<Panel />);
importDroppedFiles();
followIntents();
verifyNewSources(tell);
