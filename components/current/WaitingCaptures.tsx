import type { JSX } from 'preact';
import { listCurrentCaptures } from '@/lib/store/current-captures';
import { useQuery } from '../library/use-query';
import { lazyView } from '../ui/lazy-view';

const CurrentCaptures = lazyView(async () => (await import('./CurrentCaptures')).CurrentCaptures);

export function WaitingCaptures(): JSX.Element | null {
  const held = useQuery(listCurrentCaptures, []);
  return held?.length ? <CurrentCaptures held={held} /> : null;
}
