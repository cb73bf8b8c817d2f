import { useSignal } from '@preact/signals';
import type { JSX, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { filter, soughtCaptureId } from '@/components/library/feed-state';
import { searchText, shownKind, shownSearch } from '@/components/library/search-state';
import { clearSelection, toggleSelected } from '@/components/library/selection';
import { EmptyFeed } from '@/components/search/EmptyFeed';
import { Filters } from '@/components/search/Filters';
import { NothingFound } from '@/components/search/NothingFound';
import { SearchBox } from '@/components/search/SearchBox';
import { allListedIds, type OtherResult, otherResultsOf, useFeedList } from '@/components/search/use-captures';
import { Boundary } from '@/components/ui/Boundary';
import { lazyView } from '@/components/ui/lazy-view';
import { VirtualList, type VirtualListHandle } from '@/components/ui/VirtualList';
import type { Capture } from '@/lib/model/capture';
import { CaptureCard } from './CaptureCard';
import { SelectionBar } from './SelectionBar';
import { cardOf, showCapture } from './show-capture';
import './feed.css';

const OtherResultRow = lazyView<{ result: OtherResult }>(
  async () => (await import('@/components/search/Results')).OtherResultRow,
);

const FIRST_PAGE = 50;
const CARD_HEIGHT = 150;

/** How near the end of what is loaded, in pixels, the next page is asked for. */
const LOAD_AHEAD = 2000;

/** Frames to wait for the list to draw and measure a card that it has scrolled to. */
const FOCUS_TRIES = 30;

/** So that the palette's next command is for this card. It never takes the focus from a page or a field. */
function focusCard(id: string | null, tries = FOCUS_TRIES): void {
  if (!document.hasFocus() || document.activeElement?.closest('dialog, textarea') || tries === 0) return;
  const card = cardOf(id ?? '');
  card?.focus({ preventScroll: true });
  if (document.activeElement !== card) requestAnimationFrame(() => focusCard(id, tries - 1));
}

/** Keeps the rows in view where they are when others come or go above them. At its top, the list shows what is new. */
function useSteadyScroll(list: RefObject<VirtualListHandle | null>, rows: { id: string }[] | undefined): void {
  const shown = useRef(rows);
  // Read while the list still has the earlier rows.
  const scrollOffset = list.current?.scrollOffset ?? 0;
  const firstIndex = list.current?.findItemIndex(scrollOffset) ?? 0;
  const offset = scrollOffset - (list.current?.getItemOffset(firstIndex) ?? 0);

  useLayoutEffect(() => {
    const firstId = shown.current?.[firstIndex]?.id;
    shown.current = rows;
    const index = rows?.findIndex(({ id }) => id === firstId) ?? -1;
    if (scrollOffset >= 1 && index >= 0 && index !== firstIndex) list.current?.scrollToIndex(index, { offset });
  }, [rows]);
}

function CaptureList({ path }: { path?: string }): JSX.Element {
  const sessionId = useActiveFiling().session.id;
  const list = useRef<VirtualListHandle>(null);
  const limit = useSignal(FIRST_PAGE);
  const markedId = useSignal<string | null>(null);
  const listed = useFeedList(sessionId, filter.value, limit.value);
  const { captures, answer } = listed ?? {};
  const rows = useMemo(() => captures && [...captures, ...(answer ? otherResultsOf(answer) : [])], [listed]);
  const hasMore = listed?.limit === limit.value && (answer ? answer.hasMore : captures?.length === limit.value);
  useSteadyScroll(list, rows);

  useEffect(() => {
    limit.value = FIRST_PAGE;
    list.current?.scrollTo(0);
    clearSelection();
  }, [sessionId, filter.value, searchText.value, shownKind.value]);

  useEffect(() => {
    const index = captures?.findIndex(({ id }) => id === soughtCaptureId.value) ?? -1;
    if (index >= 0) {
      list.current?.scrollToIndex(index, { align: 'center' });
      markedId.value = soughtCaptureId.value;
      soughtCaptureId.value = null;
      focusCard(markedId.value);
    } else if (soughtCaptureId.value && hasMore) limit.value *= 4;
  }, [captures, soughtCaptureId.value]);

  useEffect(() => {
    if (path) void showCapture(decodeURIComponent(path));
  }, [path]);

  function loadMore(offset: number): void {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    if (hasMore && offset + viewportSize + LOAD_AHEAD > scrollSize) limit.value *= 2;
  }

  // A few results may not fill a tall window, which then cannot be scrolled for more.
  useEffect(() => {
    const { scrollSize = 1, viewportSize = 0 } = list.current ?? {};
    if (hasMore && scrollSize <= viewportSize) limit.value *= 2;
  }, [rows]);

  return (
    <>
      {rows?.length === 0 && (shownSearch.value ? <NothingFound /> : <EmptyFeed />)}
      {captures && !!rows?.length && (
        <div class="feed-list">
          <VirtualList ref={list} data={rows} itemSize={CARD_HEIGHT} onScroll={loadMore}>
            {(row: Capture | OtherResult) => (
              <div key={row.id} class="card-slot">
                {'weight' in row ? (
                  <CaptureCard
                    capture={row}
                    isSought={row.id === markedId.value}
                    onTick={(asRange) =>
                      toggleSelected(
                        row.id,
                        asRange ? captures.flatMap((each) => (each.sessionId === sessionId ? each.id : [])) : [],
                      )
                    }
                  />
                ) : (
                  <Boundary name="This result">
                    <OtherResultRow result={row} />
                  </Boundary>
                )}
              </div>
            )}
          </VirtualList>
        </div>
      )}
      <SelectionBar allIds={() => allListedIds(sessionId, filter.value)} />
    </>
  );
}

/** In the workspace, `path` can name a capture to go to. */
export function Feed({ path }: { path?: string }): JSX.Element {
  return (
    <section class="feed" aria-label="Feed">
      <Boundary name="The search box">
        <SearchBox />
      </Boundary>
      <Boundary name="The filters">
        <Filters />
      </Boundary>
      <Boundary
        name="The captures"
        retryOn={`${useActiveFiling().session.id} ${searchText.value} ${JSON.stringify(filter.value)}`}
        fills
      >
        <CaptureList path={path} />
      </Boundary>
    </section>
  );
}

export function FeedPage({ path }: { path: string }): JSX.Element {
  return (
    <div class="column feed-page">
      <header class="row">
        <h1>Feed</h1>
      </header>
      <Feed path={path} />
    </div>
  );
}
