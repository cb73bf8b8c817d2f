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
import { connectionsIn } from '@/lib/store/queries/connections';
import { GRAPH_TOOLS, isDiscovering, isList } from '../canvas/tools';
import { CaptureGraph } from './CaptureGraph';
import { GroupList } from './GroupList';
import { useOpenGroups } from './use-open-groups';
import './graph.css';

/** The least room, in square pixels, in which a capture's shape and its edges can still be made out. */
const ROOM_FOR_CAPTURE = 3000;
const [MIN_BUDGET, MAX_BUDGET] = [40, 300];

function toggleList(): void {
  isList.value = !isList.value;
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
  useShownSearch(listed?.answer);

  // The active filing is read again at every commit, but its themes seldom change.
  const filing = JSON.stringify([activeFiling.themes, activeFiling.subtopics]);
  const themes = useMemo(() => groupCaptures(activeFiling, listed?.captures ?? []), [listed, filing]);
  const size = (): { width: number; height: number } =>
    body.current?.getBoundingClientRect() ?? { width: 1, height: 1 };
  const budget = (): number =>
    Math.max(MIN_BUDGET, Math.min(MAX_BUDGET, (size().width * size().height) / ROOM_FOR_CAPTURE));
  const selection = JSON.stringify([
    listed?.sessionId,
    listed?.filter,
    listed?.answer?.text,
    listed?.answer?.isComplete,
    themes.length === 0,
  ]);
  const groups = useOpenGroups(themes, selection, budget);

  const { list } = GRAPH_TOOLS;
  useOffer('Graph', [{ ...list, ...(isList.value && { label: 'Show as a graph' }), run: toggleList }]);

  function content(): JSX.Element | null {
    if (!listed || !connections) return null;
    if (listed.captures.length === 0)
      return listed.answer ? listed.answer.isComplete ? <NoMatch /> : null : <EmptyFeed />;
    if (isList.value) {
      return (
        <div class="graph-list">
          <GroupList groups={themes} isOpen={groups.isOpen} onToggle={groups.toggle} />
        </div>
      );
    }
    const isFiltered = !!listed.answer || narrowsAnything(listed.filter);
    const aspect = (): number => size().width / Math.max(1, size().height - 40);
    return <CaptureGraph {...{ themes, connections, groups, isFiltered, aspect }} />;
  }

  return (
    <section class="graph" aria-label="Graph">
      <div class={isPage ? 'graph-bar titled' : 'graph-bar'}>
        {isPage && <h1>Graph</h1>}
        <SearchBox sessionOnly />
        <IconButton icon={list.icon} label={list.label} aria-pressed={isList.value} onClick={toggleList} />
        <Button onClick={() => (isDiscovering.value = true)}>Discoveries</Button>
        <Filters />
      </div>
      <div ref={body} class="graph-body">
        {content()}
      </div>
    </section>
  );
}
