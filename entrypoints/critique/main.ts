import { requireService } from '@/lib/ai/store/saved-service';
import { onMessage } from '@/lib/browser/messages';
import { isOwnUrl } from '@/lib/browser/tabs';
import { runCritique } from '@/lib/critique/jobs/run-critique';
import { finder } from '@/lib/search/jobs/finder-client';

onMessage('runCritique', async ({ data, sender }) => {
  // The worker's messages carry no address in some browsers, where a site's always carry its tab.
  if (sender.tab && !isOwnUrl(sender.url)) throw new Error('A site may not ask for a critique');
  return runCritique({ service: await requireService(), finder }, data, 'light');
});
