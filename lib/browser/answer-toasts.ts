import { showToast } from '@/lib/page/toast';
import { onMessage, sendMessage } from './messages';

export function answerToasts(): void {
  onMessage('showToast', ({ data: toast }) => {
    showToast(
      toast,
      (intent) => void sendMessage('openPanel', intent),
      () => void sendMessage('captureRegionHere'),
    );
    return true;
  });
}
