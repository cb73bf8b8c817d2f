import { placeName } from '@/lib/model/filing';
import { stepSubtopic, stepTheme } from '@/lib/store/commands/position';
import { commit } from '@/lib/store/commit';
import type { Outcome } from '../press';

export async function changeTheme(step: 1 | -1): Promise<Outcome> {
  const { result: desk } = await commit(stepTheme(step));
  const number = desk.themes.findIndex(({ id }) => id === desk.theme.id) + 1;
  return {
    title: placeName(desk),
    detail: `Theme ${number} of ${desk.themes.length}${desk.clearedClaim ? ' · Claim cleared' : ''}`,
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
