import type { JSX } from 'preact';
import { hasPassages } from '@/lib/store/queries/evidence';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';
import { searchesAllSessions, searchText } from './search-state';

export function AlsoInPassages(): JSX.Element | null {
  const { session } = useDesk();
  if (!useQuery(hasPassages, [])) return null;
  async function search(): Promise<void> {
    const { searchPassages } = await import('./PassageResults');
    await searchPassages(searchText.value, searchesAllSessions.value ? undefined : session.id);
  }
  return (
    <div class="small">
      <Button look="link" onClick={search}>
        Search files and conversations too
      </Button>
    </div>
  );
}
