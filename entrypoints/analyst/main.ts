import { finder } from '@/components/ask/finder-client';
import { analyse } from '@/lib/ai/critique/analyse';
import { requireService } from '@/lib/ai/saved-service';
import { onMessage } from '@/lib/browser/messages';
import { isOwnUrl } from '@/lib/browser/tabs';

onMessage('analyse', async ({ data, sender }) => {
  // The worker's messages carry no address in some browsers, where a site's always carry its tab.
  if (sender.tab && !isOwnUrl(sender.url)) throw new Error('A site may not ask for an analysis');
  return analyse({ service: await requireService(), finder }, data, 'light');
});
