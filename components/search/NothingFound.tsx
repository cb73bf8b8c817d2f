import { SearchX } from 'lucide-preact';
import type { JSX } from 'preact';
import { filter } from '@/components/library/feed-state';
import { searchesAllSessions, shownKind, shownSearch } from '@/components/library/search-state';
import { narrowsAnything } from '@/lib/model/capture-filter';
import { rebuildIndex } from '@/lib/search/jobs/search-client';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';

export function NothingFound(): JSX.Element | null {
  if (!shownSearch.value?.isComplete) return null;
  return (
    <EmptyState icon={SearchX} title="Nothing found">
      <p>A result must have every word, and a text within one passage. Try fewer words, or only their beginnings.</p>
      {shownKind.value && <Button onClick={() => (shownKind.value = undefined)}>Show every kind</Button>}
      {narrowsAnything(filter.value) && <Button onClick={() => (filter.value = {})}>Clear filters</Button>}
      {searchesAllSessions.value ? (
        <Button look="link" onClick={rebuildIndex}>
          Rebuild the index
        </Button>
      ) : (
        <Button onClick={() => (searchesAllSessions.value = true)}>Search all sessions</Button>
      )}
    </EmptyState>
  );
}
