import { SearchX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { filter } from '@/components/library/feed-state';
import { searchText } from '@/components/library/search-state';
import { useQuery } from '@/components/library/use-query';
import { EmptyFeed } from '@/components/search/EmptyFeed';
import { Filters } from '@/components/search/Filters';
import { SearchBox } from '@/components/search/SearchBox';
import { useListed, useShownSearch } from '@/components/search/use-captures';
import { useOffer } from '@/components/ui/actions';
import { Button, IconButton } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { lazyView } from '@/components/ui/lazy-view';
import { groupCaptures } from '@/lib/argument/graph/groups';
import { narrowsAnything } from '@/lib/model/capture-filter';
import { claimsIn } from '@/lib/store/queries/claims';
import { connectionsIn } from '@/lib/store/queries/connections';
import { BY_CLAIM, GRAPH_TOOLS, isByClaim, isDiscovering, isList } from '../canvas/tools';
import { ArgumentGraph } from './ArgumentGraph';
import { ThemeGraph } from './ThemeGraph';
import './graph.css';

function toggleList(): void {
  isList.value = !isList.value;
}

function toggleClaims(): void {
  isByClaim.value = !isByClaim.value;
}

const DiscoveriesView = lazyView(async () => (await import('../discoveries/DiscoveriesView')).DiscoveriesView);

function NoMatch(): JSX.Element {
  return (
    <EmptyState icon={SearchX} title="Nothing found">
      <Button onClick={() => (searchText.value = '')}>Clear the search</Button>
    </EmptyState>
  );
}

/** In the workspace, the `path` "discoveries" opens on them. */
export function GraphView({ path }: { path?: string }): JSX.Element {
  useLayoutEffect(() => {
    if (path !== undefined) isDiscovering.value = path === 'discoveries';
  }, [path]);
  return isDiscovering.value ? (
    <DiscoveriesView onBack={() => (isDiscovering.value = false)} />
  ) : (
    <CapturesView isPage={path !== undefined} />
  );
}

function CapturesView({ isPage }: { isPage: boolean }): JSX.Element {
  const activeFiling = useActiveFiling();
  const sessionId = activeFiling.session.id;
  const body = useRef<HTMLDivElement>(null);
  const listed = useListed({ text: searchText.value, sessionId, filter: filter.value, limit: Infinity }, sessionId);
  const connections = useQuery(() => connectionsIn(sessionId), [sessionId]);
  const hasClaims = useQuery(async () => (await claimsIn(sessionId)).some(({ text }) => text.trim()), [sessionId]);
  useShownSearch(listed?.answer);

  // The active filing is read again at every commit, but its themes seldom change.
  const filing = JSON.stringify([activeFiling.themes, activeFiling.subtopics]);
  const themes = useMemo(() => groupCaptures(activeFiling, listed?.captures ?? []), [listed, filing]);
  const size = (): { width: number; height: number } =>
    body.current?.getBoundingClientRect() ?? { width: 1, height: 1 };
  const selection = JSON.stringify([
    listed?.sessionId,
    listed?.filter,
    listed?.answer?.text,
    listed?.answer?.isComplete,
    themes.length === 0,
  ]);

  const { list } = GRAPH_TOOLS;
  useOffer('Graph', [
    { ...list, ...(isList.value && { label: 'Show as a graph' }), run: toggleList },
    ...(hasClaims ? [{ ...BY_CLAIM, ...(isByClaim.value && { label: 'Group by theme' }), run: toggleClaims }] : []),
  ]);

  function content(): JSX.Element | null {
    if (!listed || !connections || hasClaims === undefined) return null;
    const showsClaims = hasClaims && isByClaim.value;
    const isFiltered = !!listed.answer || narrowsAnything(listed.filter);
    if (listed.captures.length === 0 && (isFiltered || !showsClaims))
      return listed.answer ? listed.answer.isComplete ? <NoMatch /> : null : <EmptyFeed />;
    const aspect = (): number => size().width / Math.max(1, size().height - 40);
    const Graph = showsClaims ? ArgumentGraph : ThemeGraph;
    return <Graph {...{ sessionId, themes, connections, isFiltered, selection, size, aspect }} />;
  }

  return (
    <section class="graph" aria-label="Graph">
      <div class={isPage ? 'graph-bar titled' : 'graph-bar'}>
        {isPage && <h1>Graph</h1>}
        <SearchBox sessionOnly />
        <div class="graph-modes row">
          {hasClaims && (
            <Button
              look="ghost"
              icon={BY_CLAIM.icon}
              title={BY_CLAIM.label}
              aria-pressed={isByClaim.value}
              onClick={toggleClaims}
            >
              <span class="graph-mode-name">By claim</span>
            </Button>
          )}
          <IconButton icon={list.icon} label={list.label} aria-pressed={isList.value} onClick={toggleList} />
          <Button onClick={() => (isDiscovering.value = true)}>Discoveries</Button>
        </div>
        <Filters />
      </div>
      <div ref={body} class="graph-body">
        {content()}
      </div>
    </section>
  );
}
