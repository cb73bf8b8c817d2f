import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Source } from '@/lib/model/source';
import { authorYear, titleOf } from '@/lib/sources/citation';
import { merged } from '@/lib/sources/record';
import { looksLikeSameWork, surenessOf } from '@/lib/sources/same-work';
import { keepApart, mergeSources } from '@/lib/sources/store/edit-sources';
import { listSources } from '@/lib/store/queries/sources';
import { counted, excerpt } from '@/lib/text/excerpt';
import { perform } from '../library/perform';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';
import { Dialog, openDialog } from '../ui/Dialog';
import { VirtualList } from '../ui/VirtualList';
import { TYPE_LABELS } from './fields';
import { SourceFacts } from './SourceFacts';
import { linkToSource, SourceRow } from './SourceRow';
import { useMatching } from './use-sources';

/** `doubles` are ticked from the start. */
export function MergeDialog({ source, doubles = [] }: { source: Source; doubles?: Source[] }): JSX.Element {
  const query = useSignal('');
  const picked = useSignal(doubles);
  const keptId = useSignal('');
  const all = useQuery(() => listSources(), []);
  const matching = useMatching(all, query.value);
  const offered = useMemo(() => {
    const others = matching.filter(({ id }) => id !== source.id);
    const { likely = [], rest = [] } = Object.groupBy(others, (other) =>
      looksLikeSameWork(source, other) ? 'likely' : 'rest',
    );
    return [...likely, ...rest];
  }, [matching]);

  const isPicked = ({ id }: Source): boolean => picked.value.some((other) => other.id === id);
  function toggle(other: Source): void {
    picked.value = isPicked(other) ? picked.value.filter(({ id }) => id !== other.id) : [...picked.value, other];
  }

  const records = [source, ...picked.value];
  const [surest = source] = records.toSorted((a, b) => surenessOf(b) - surenessOf(a));
  const kept = records.find(({ id }) => id === keptId.value) ?? surest;
  const others = records.filter((record) => record !== kept);

  async function merge(): Promise<void> {
    await perform(
      mergeSources(
        kept.id,
        others.map(({ id }) => id),
      ),
      'Sources merged',
    );
    if (location.hash === linkToSource(source.id)) location.hash = linkToSource(kept.id);
  }

  return (
    <Dialog
      title="Merge sources"
      wide
      submitLabel={others.length > 0 ? `Merge ${counted(records.length, 'source')}` : 'Merge'}
      submitDisabled={others.length === 0}
      onSubmit={merge}
    >
      <p class="quiet">
        Choose the other records of “<bdi>{titleOf(source)}</bdi>”. Their captures, addresses and notes come together,
        and drafts that cite any of their keys still find the work.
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
                <input type="checkbox" checked={isPicked(other)} onChange={() => toggle(other)} />
                <SourceRow source={other} />
              </label>
            )}
          </VirtualList>
        )}
      </div>
      {others.length > 0 && (
        <section class="source-remark stack" aria-label="After the merge">
          <label class="field">
            <span>
              <strong>The record to keep.</strong> <span class="quiet">The others only fill its gaps.</span>
            </span>
            <select value={kept.id} onChange={({ currentTarget }) => (keptId.value = currentTarget.value)}>
              {records.map((record) => (
                <option key={record.id} value={record.id}>
                  {[excerpt(titleOf(record), 40), authorYear(record.csl), TYPE_LABELS[record.csl.type], record.citeKey]
                    .filter(Boolean)
                    .join(' · ')}
                </option>
              ))}
            </select>
          </label>
          <SourceFacts source={others.reduce((record, other) => merged(record, other), kept)} isPreview />
        </section>
      )}
    </Dialog>
  );
}

export function LikelyDoubles({ source, doubles }: { source: Source; doubles: Source[] }): JSX.Element | null {
  if (doubles.length === 0) return null;
  return (
    <section class="source-remark stack" aria-label="Likely doubles">
      <strong>This looks like the same work as</strong>
      {doubles.map((double) => (
        <SourceRow key={double.id} source={double} />
      ))}
      <div class="row wrap">
        <Button onClick={() => openDialog(<MergeDialog source={source} doubles={doubles} />)}>Merge…</Button>
        <Button
          look="ghost"
          onClick={() =>
            perform(
              keepApart(
                source.id,
                doubles.map(({ id }) => id),
              ),
              'Kept apart',
            )
          }
        >
          Keep apart
        </Button>
      </div>
    </section>
  );
}
