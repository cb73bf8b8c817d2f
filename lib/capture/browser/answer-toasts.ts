import { onMessage, sendMessage } from '@/lib/browser/messages';
import { dismissToast, showToast } from '../page/toast';

export function answerToasts(): void {
  onMessage('showToast', ({ data: toast }) => {
    showToast(
      toast,
      (intent) => void sendMessage('openPanel', intent),
      (offer) => void sendMessage('acceptOffer', offer),
    );
    return true;
  });
  onMessage('dismissToast', dismissToast);
}
