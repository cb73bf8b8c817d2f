import { sendMessage } from '@/lib/browser/messages';

// Any site can embed this page. Without a token, not even the composer's code is loaded.
void sendMessage('redeemComposer', location.hash.slice(1)).then(async (grant) => {
  if (grant) await (await import('@/components/shell/mount/mount-composer')).mountComposer(grant.tabId);
});
