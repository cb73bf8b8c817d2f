import { verifyNewSources } from '@/components/discoveries/verify-new-sources';
import { importDroppedFiles } from '@/components/import/open-import';
import { mountScreen } from '@/components/library/mount-screen';
import { followIntents } from '@/components/panel/follow-intents';
import { Panel } from '@/components/panel/Panel';
import { joinAsPanel } from '@/lib/browser/join-as-panel';

joinAsPanel();
mountScreen(<Panel />);
importDroppedFiles();
followIntents();
verifyNewSources();
