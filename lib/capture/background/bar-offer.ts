import { storedValue } from '@/lib/browser/stored-value';
import { isBarHiddenAt } from '../browser/bar-choice';
import { KEY_TRIGGERS, type Outcome, type Situation } from './press';

/** After so many captures by key with no click in the bar, hiding it is offered. A toast is easily missed, so twice. */
const OFFERED_AT = [3, 20];

const keyCapturesInARow = storedValue('local', 'keyCapturesInARow', 0);

export async function withBarOffer(outcome: Outcome, { action, trigger, tab }: Situation): Promise<Outcome> {
  const isByKey = KEY_TRIGGERS.includes(trigger);
  if (!(isByKey || trigger === 'bar') || !action.startsWith('capture_') || outcome.failed) return outcome;
  const before = await keyCapturesInARow.get();
  if (before >= Math.max(...OFFERED_AT)) return outcome;
  const count = isByKey ? before + 1 : 0;
  if (count !== before) void keyCapturesInARow.set(count);
  if (!OFFERED_AT.includes(count) || (await isBarHiddenAt(tab?.url ?? ''))) return outcome;
  return { ...outcome, pageOffers: [...(outcome.pageOffers ?? []), { does: 'hide-bar' }] };
}
