import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { lazyView } from '@/components/ui/lazy-view';
import { listCurrentCaptures } from '@/lib/capture/store/current-captures';

const CurrentCaptures = lazyView(async () => (await import('./CurrentCaptures')).CurrentCaptures);

export function WaitingCaptures(): JSX.Element | null {
  const held = useQuery(listCurrentCaptures, []);
  return held?.length ? <CurrentCaptures held={held} /> : null;
}
