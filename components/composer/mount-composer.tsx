import { sendMessage } from '@/lib/browser/messages';
import { listenForPadKeys } from '@/lib/browser/pad-keys';
import { currentDesk } from '@/lib/store/queries/filing';
import { mountScreen } from '../library/mount-screen';
import { Composer } from './Composer';
import { isFramed, joinPage } from './page-link';

export async function mountComposer(tabId: number): Promise<void> {
  // A frame may be denied the library, or be given an empty one, as under a site that ARGUS has no access to.
  if (isFramed && !(await currentDesk().catch(() => undefined))) return sendMessage('openComposerWindow', tabId);
  listenForPadKeys();
  mountScreen(<Composer page={joinPage(tabId)} />);
}
