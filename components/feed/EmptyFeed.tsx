import { Highlighter, ListFilter } from 'lucide-preact';
import type { JSX } from 'preact';
import { narrowsAnything } from '@/lib/model/capture-filter';
import { useKeys } from '../library/use-keys';
import { openSample } from '../sample/sample';
import { Button } from '../ui/Button';
import { Chord } from '../ui/Chord';
import { EmptyState } from '../ui/EmptyState';
import { filter } from './feed-state';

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
      <p>
        Select a passage on any page, then{' '}
        {chord ? (
          <>
            press <Chord chord={chord} /> or{' '}
          </>
        ) : null}
        right-click it.
      </p>
      <Button look="link" onClick={openSample}>
        See a sample session
      </Button>
    </EmptyState>
  );
}
