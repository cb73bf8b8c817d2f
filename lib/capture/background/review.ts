import { browser } from 'wxt/browser';
import { storedValue } from '@/lib/browser/stored-value';
import { issueToken, redeemToken } from '@/lib/browser/tokens';
import { placeName, placeOf } from '@/lib/model/filing';
import { WEIGHT_WORDS } from '@/lib/model/weight';
import { commit } from '@/lib/store/commit';
import { undo } from '@/lib/store/history';
import { getCapture, type LastCapture, lastCapture } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { excerpt } from '@/lib/text/excerpt';
import { deleteCaptures } from '../store/captures';
import type { Outcome, Situation } from './press';

const REVIEW_MS = 6000;

const NOTHING_YET: Outcome = { title: 'No capture yet', detail: 'This session has nothing to review.', failed: true };

/** The review on show. */
const review = storedValue<{ captureId: string; until: number } | null>('session', 'review', null);

async function takeBack({ capture, groupId, onlyAttached }: LastCapture): Promise<Outcome> {
  await review.set(null);
  if (groupId) await undo(groupId);
  else await commit(deleteCaptures([capture.id]));
  if (onlyAttached) return { title: 'Relation to the claim undone', detail: 'The capture stays.' };
  const { weight } = (await getCapture(capture.id)) ?? {};
  if (weight) return { title: `Back to ${WEIGHT_WORDS[weight]}`, detail: 'The last press is undone.', weight };
  return { title: 'Capture undone', detail: 'It waits in the trash.' };
}

export async function undoLast(): Promise<Outcome> {
  const activeFiling = await currentFiling();
  const last = activeFiling && (await lastCapture(activeFiling.session.id));
  return last ? takeBack(last) : NOTHING_YET;
}

/** Once another toast has replaced the review, the next press shows it again and undoes nothing unseen. */
export function endReview(): Promise<void> {
  return review.set(null);
}

export async function reviewLast({ pressedAt }: Situation): Promise<Outcome> {
  const activeFiling = await currentFiling();
  const last = activeFiling && (await lastCapture(activeFiling.session.id));
  if (!last) return NOTHING_YET;
  const { capture } = last;
  const shown = await review.get();
  if (shown?.captureId === capture.id && pressedAt <= shown.until) return takeBack(last);

  const token = await issueToken('review', { captureId: capture.id });
  await review.set({ captureId: capture.id, until: Date.now() + REVIEW_MS });
  const place = placeOf(activeFiling, capture);
  return {
    title: [WEIGHT_WORDS[capture.weight], place && placeName(place)].filter(Boolean).join(' · '),
    detail: last.onlyAttached ? 'Press again to undo its relation to the claim' : 'Press again to undo',
    weight: capture.weight,
    privateDetail: `“${excerpt(capture.text, 90)}”\n${capture.title}`,
    frameUrl: `${browser.runtime.getURL('/review.html')}#${token}`,
    durationMs: REVIEW_MS,
  };
}

export async function redeemReview(token: string): Promise<{ text: string; title: string } | null> {
  const grant = await redeemToken('review', token);
  const capture = grant && (await getCapture(grant.captureId));
  return capture ? { text: excerpt(capture.text, 400) || 'An image of a region', title: capture.title } : null;
}
