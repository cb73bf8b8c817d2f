import { Composer } from '@/components/ask/composer/Composer';
import { isFramed, joinPage } from '@/components/ask/composer/page-link';
import { sendMessage } from '@/lib/browser/messages';
import { listenForPadKeys } from '@/lib/capture/browser/pad-keys';
import { createPressSender } from '@/lib/capture/browser/send-press';
import { currentFiling } from '@/lib/store/queries/filing';
import { mountScreen } from './mount-screen';

export async function mountComposer(tabId: number): Promise<void> {
  // A frame may be denied the library, or be given an empty one, as under a site that ARGUS has no access to.
  if (isFramed && !(await currentFiling().catch(() => undefined))) return sendMessage('openComposerWindow', tabId);
  listenForPadKeys(createPressSender());
  mountScreen(<Composer page={joinPage(tabId)} />);
}
