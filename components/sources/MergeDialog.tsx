import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Source } from '@/lib/model/source';
import { titleOf } from '@/lib/sources/citation';
import { looksLikeSameWork, matchingSources } from '@/lib/sources/find-sources';
import { mergeSources } from '@/lib/sources/store/edit-sources';
import { listSources } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { perform } from '../library/perform';
import { useQuery } from '../library/use-query';
import { Dialog } from '../ui/Dialog';
import { VirtualList } from '../ui/VirtualList';
import { SourceRow } from './SourceRow';

export function MergeDialog({ source }: { source: Source }): JSX.Element {
  const query = useSignal('');
  const picked = useSignal<string[]>([]);
  const all = useQuery(() => listSources(), []);
  const offered = useMemo(() => {
    const others = matchingSources(all ?? [], query.value).filter(({ id }) => id !== source.id);
    const { likely = [], rest = [] } = Object.groupBy(others, (other) =>
      looksLikeSameWork(source, other) ? 'likely' : 'rest',
    );
    return [...likely, ...rest];
  }, [all, query.value]);

  function toggle(id: string): void {
    picked.value = picked.value.includes(id) ? picked.value.filter((other) => other !== id) : [...picked.value, id];
  }

  return (
    <Dialog
      title="Merge into this source"
      wide
      submitLabel={picked.value.length > 0 ? `Merge ${counted(picked.value.length + 1, 'source')}` : 'Merge'}
      submitDisabled={picked.value.length === 0}
      onSubmit={() => perform(mergeSources(source.id, picked.value), 'Sources merged')}
    >
      <p class="quiet">
        Choose the other records of “<bdi>{titleOf(source)}</bdi>”. Their captures, addresses and notes move here, under
        the cite key <code>{source.citeKey}</code>. Drafts that cite their keys still find it.
      </p>
      <input
        type="search"
        aria-label="Find a source"
        placeholder="Find by title, author, year or DOI"
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <div class="merge-list">
        {all && offered.length === 0 ? (
          <p class="sources-hint quiet">No other source {query.value ? 'matches' : 'is in the library'}.</p>
        ) : (
          <VirtualList data={offered}>
            {(other: Source) => (
              <label key={other.id} class="source-link">
                <input type="checkbox" checked={picked.value.includes(other.id)} onChange={() => toggle(other.id)} />
                <SourceRow source={other} />
              </label>
            )}
          </VirtualList>
        )}
      </div>
    </Dialog>
  );
}
