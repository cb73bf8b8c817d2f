import { useMemo } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { type Outline, outlineOf } from '@/lib/argument/board/outline';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { readSessionContents } from '@/lib/store/queries/session-contents';

/** Follows a session's argument for a view that only reads it, and so gives no card a place on the board. */
export function useSessionOutline(sessionId: string): Outline | undefined {
  const contents = useQuery(() => readSessionContents(sessionId), [sessionId]);
  const outline = useMemo(() => contents && outlineOf(planOfSession(contents)), [contents]);
  return contents?.session.id === sessionId ? outline : undefined;
}
