import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import type { Source } from '@/lib/model/source';
import { listSources } from '@/lib/store/queries/sources';
import { useQuery } from '../library/use-query';

/** Rests while its tab is hidden, or every capture made in another tab would read the whole list again. */
export function useSourceList(sessionId: string | undefined): Source[] | undefined {
  const isHidden = useSignal(document.hidden);
  const latest = useRef<Source[] | undefined>(undefined);

  useEffect(() => {
    const follow = (): void => {
      isHidden.value = document.hidden;
    };
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);

  latest.current = useQuery(
    async () => (isHidden.value ? latest.current : listSources(sessionId)),
    [sessionId, isHidden.value],
  );
  return latest.current;
}
