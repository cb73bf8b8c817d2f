import { Highlighter, ListFilter } from 'lucide-preact';
import type { JSX } from 'preact';
import { filter } from '@/components/library/feed-state';
import { openSample } from '@/components/library/sample';
import { useKeys } from '@/components/library/use-keys';
import { Button } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { EmptyState } from '@/components/ui/EmptyState';
import { narrowsAnything } from '@/lib/model/capture-filter';

export function EmptyFeed(): JSX.Element {
  const chord = useKeys()('capture_green');
  if (narrowsAnything(filter.value)) {
    return (
      <EmptyState icon={ListFilter} title="No capture matches">
        <Button onClick={() => (filter.value = {})}>Clear filters</Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Highlighter} title="No captures yet">
      <p>Select some words on any page or PDF, then click a button in the small bar that appears.</p>
      {chord && (
        <p class="small">
          Or press <Chord chord={chord} />
        </p>
      )}
      <Button look="link" onClick={openSample}>
        See a sample session
      </Button>
    </EmptyState>
  );
}
