import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { tellFailure } from '@/components/ui/Snackbar';
import { applyChanges } from '@/lib/argument/board/document';
import { type Outline, outlineOf } from '@/lib/argument/board/outline';
import { planOf } from '@/lib/argument/board/plan';
import { reconcile } from '@/lib/argument/board/reconcile';
import { type LiveBoard, openLiveBoard } from '@/lib/argument/jobs/live-board';

/** Follows a session's argument for a view that only reads it, and so gives no card a lasting place on the board. */
export function useSessionOutline(sessionId: string): Outline | undefined {
  const opened = useSignal<{ board?: LiveBoard; failure?: { error: unknown } }>({});
  useLayoutEffect(() => {
    const ending = new AbortController();
    openLiveBoard(sessionId, ending.signal, tellFailure, { placesCards: false }).then(
      (board) => ending.signal.aborted || (opened.value = { board }),
      (error) => ending.signal.aborted || (opened.value = { failure: { error } }),
    );
    return () => ending.abort();
  }, [sessionId]);

  const { board, failure } = opened.value;
  const document = board?.document.value;
  const outline = useMemo(() => document && outlineOf(planOf(applyChanges(document, reconcile(document)))), [document]);
  if (failure) throw failure.error;
  return document?.session.id === sessionId ? outline : undefined;
}
