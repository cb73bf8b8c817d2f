import { useSignal } from '@preact/signals';
import { Library, SearchX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { Boundary } from '@/components/ui/Boundary';
import { EmptyState } from '@/components/ui/EmptyState';
import { VirtualList } from '@/components/ui/VirtualList';
import type { Source } from '@/lib/model/source';
import { matchingSources } from '@/lib/sources/find-sources';
import { getSource, listSources } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { SourceDetails } from './SourceDetails';
import { SourceRow } from './SourceRow';
import './sources.css';

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const links = [...document.querySelectorAll<HTMLElement>('.source-link')];
  links[links.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

/** Rests while its tab is hidden, or every capture made in another tab would read the whole list again. */
function useSourceList(sessionId: string | undefined): Source[] | undefined {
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

/** `path` is the id of the source whose details are shown. */
export function Sources({ path }: { path: string }): JSX.Element {
  const { session } = useActiveFiling();
  const scope = useSignal('session');
  const query = useSignal('');
  const sessionId = scope.value === 'session' ? session.id : undefined;
  const sources = useSourceList(sessionId);
  const shown = useMemo(() => matchingSources(sources ?? [], query.value), [sources, query.value]);
  const chosen = useQuery(() => getSource(decodeURIComponent(path)), [path]);

  return (
    <div class={chosen ? 'sources has-chosen' : 'sources'}>
      <section class="sources-index" aria-label="Sources">
        <header class="row wrap">
          <h1>Sources</h1>
          <span class="grow quiet truncate">{sources && counted(shown.length, 'source')}</span>
          <select
            aria-label="Show sources of"
            value={scope}
            onChange={(event) => (scope.value = event.currentTarget.value)}
          >
            <option value="session">This session</option>
            <option value="all">All sessions</option>
          </select>
          <input
            type="search"
            aria-label="Find a source"
            placeholder="Find by title, author, year or DOI"
            value={query}
            onInput={(event) => (query.value = event.currentTarget.value)}
          />
        </header>
        {sources?.length === 0 && (
          <EmptyState icon={Library} title={sessionId ? 'No sources in this session' : 'No sources yet'}>
            <p>Capture a passage from a page or a PDF, and its source appears here, ready to cite.</p>
          </EmptyState>
        )}
        {!!sources?.length && shown.length === 0 && (
          <EmptyState icon={SearchX} title="No source matches">
            <p>Try fewer words{sessionId && ', or look in all sessions'}.</p>
          </EmptyState>
        )}
        <div class="sources-list">
          <VirtualList data={shown}>
            {(source: Source) => (
              <Boundary key={source.id} name="This source" retryOn={source}>
                <a
                  class="source-link"
                  href={`#sources/${encodeURIComponent(source.id)}`}
                  aria-current={source.id === chosen?.id}
                  onKeyDown={moveFocus}
                >
                  <SourceRow source={source} sessionId={sessionId} />
                </a>
              </Boundary>
            )}
          </VirtualList>
        </div>
      </section>
      {chosen ? (
        <Boundary key={chosen.id} name="This source" retryOn={chosen} fills>
          <SourceDetails source={chosen} sessionId={sessionId} />
        </Boundary>
      ) : (
        <p class="sources-hint quiet">{shown.length > 0 && 'Choose a source to see its details and captures.'}</p>
      )}
    </div>
  );
}
