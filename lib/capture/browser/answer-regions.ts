import { onMessage, sendMessage } from '@/lib/browser/messages';
import { cancelRegion, pickRegion } from '../page/region/pick-region';
import { tellComposer } from './tell-composer';

/** The rectangle goes back in a message of its own, since the worker may stop while the user places it. */
export function answerRegions(): void {
  onMessage('cancelRegion', cancelRegion);
  onMessage('pickRegion', ({ data: { isForComposer } }) => {
    void pickRegion()
      .then((region) => region && sendMessage('regionPicked', { region, isForComposer }))
      .finally(() => tellComposer('region-ended'));
    return true;
  });
}
