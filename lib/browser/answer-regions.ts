import { pickRegion } from '@/lib/page/region/pick-region';
import { onMessage, sendMessage } from './messages';

/** The rectangle goes back in a message of its own, since the worker may stop while the user places it. */
export function answerRegions(): void {
  onMessage('pickRegion', () => {
    void pickRegion().then((region) => sendMessage('regionPicked', region ?? null));
    return true;
  });
}
