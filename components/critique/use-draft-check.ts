import { useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import type { CheckedDraft } from '@/lib/critique/draft/checked-draft';
import type { Draft } from '@/lib/critique/draft/draft';
import { gapsInCheck } from '@/lib/critique/draft/report';
import { checkInWorker } from '@/lib/critique/jobs/check-in-worker';
import { readDraftText } from '@/lib/critique/jobs/read-draft';
import { stateOfOriginals } from '@/lib/critique/store/draft';
import { countUnreadCopies } from '@/lib/documents/files/store/kept-copies';
import { messageOf } from '@/lib/text/refusal';

const PAUSE_MS = 400;

/** Text that grows by so much at once was pasted or opened, so no more typing is waited for. */
const PASTED_LENGTH = 100;

interface Outcome {
  input: string | Draft;
  library?: string;
  draft?: Draft;
  checked?: CheckedDraft;
  gaps?: string[];
  problem?: string;
}

export type DraftCheck = Pick<Outcome, 'draft' | 'checked' | 'gaps' | 'problem'> & {
  /** The rest is then of the words as they were before. */
  isStale: boolean;
};

function useIsHidden(): boolean {
  const isHidden = useSignal(document.hidden);
  useEffect(() => {
    const follow = (): unknown => (isHidden.value = document.hidden);
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);
  return isHidden.value;
}

/**
 * Checks typed text or a draft while the page is in sight, and again when the library changes. New words stop a check.
 * A change of the library waits for it, or a run of them would keep any from ending.
 */
export function useDraftCheck(input: string | Draft): DraftCheck {
  const library = useRef<string | undefined>(undefined);
  library.current = useQuery(stateOfOriginals, []);
  const isHidden = useIsHidden();
  const latest = useSignal<Outcome | undefined>(undefined);
  const lastLength = useRef(0);
  const work = useMemo(() => ({ stop: new AbortController(), isRunning: false }), [input]);
  useEffect(() => () => work.stop.abort(), [work]);

  const outcome = latest.value;
  const isBlank = typeof input === 'string' && !input.trim();
  const isStale = !isBlank && outcome?.input !== input;
  const isDue = !isBlank && !isHidden && !!library.current && (isStale || outcome?.library !== library.current);

  async function check(): Promise<void> {
    const { signal } = work.stop;
    const next: Outcome = { input, library: library.current, draft: isStale ? undefined : outcome?.draft };
    work.isRunning = true;
    try {
      next.draft ??= typeof input === 'string' ? await readDraftText(input, signal) : input;
      const [unread, [checked]] = await Promise.all([countUnreadCopies(), checkInWorker([next.draft], signal)]);
      [next.gaps, next.checked] = [gapsInCheck(next.draft, unread), checked];
    } catch (error) {
      next.problem = messageOf(error).replace(/\.?$/, '.');
    }
    work.isRunning = false;
    if (!signal.aborted) latest.value = next;
  }

  useEffect(() => {
    if (isBlank) latest.value = undefined;
    if (!isDue || work.isRunning) return;
    const { length } = typeof input === 'string' ? input : input.markdown;
    const timer = setTimeout(check, length - lastLength.current > PASTED_LENGTH ? 0 : PAUSE_MS);
    lastLength.current = length;
    return () => clearTimeout(timer);
  }, [work, isDue, outcome]);

  const isOfAnother = isStale && (typeof input !== 'string' || typeof outcome?.input !== 'string');
  return isBlank || isOfAnother ? { isStale } : { ...outcome, isStale };
}
