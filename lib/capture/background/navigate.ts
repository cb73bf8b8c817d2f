import { stepSubtopic, stepTheme } from '@/lib/filing/store/position';
import { placeName } from '@/lib/model/filing';
import { commit } from '@/lib/store/commit';
import type { Outcome } from './press';

export async function changeTheme(step: 1 | -1): Promise<Outcome> {
  const { result: activeFiling } = await commit(stepTheme(step));
  const number = activeFiling.themes.findIndex(({ id }) => id === activeFiling.theme.id) + 1;
  return {
    title: placeName(activeFiling),
    detail: `Theme ${number} of ${activeFiling.themes.length}${activeFiling.clearedClaim ? ' · Claim cleared' : ''}`,
  };
}

export async function cycleSubtopic(): Promise<Outcome> {
  const { result } = await commit(stepSubtopic(1));
  if (!result.wrapped) return { title: placeName(result), detail: 'Next subtopic' };
  return {
    title: placeName(result),
    detail: 'Back at the first subtopic',
    offer: { label: 'New subtopic', intent: { show: 'new-subtopic' } },
  };
}
