import { cancelRegion, pickRegion } from '@/lib/page/region/pick-region';
import { onMessage, sendMessage } from './messages';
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
