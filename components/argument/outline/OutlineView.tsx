import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import type { ViewProps } from '@/components/library/feature';
import { redoStep, undoStep } from '@/components/library/perform';
import { type Action, useOffer } from '@/components/ui/actions';
import { Button } from '@/components/ui/Button';
import { tellFailure } from '@/components/ui/Snackbar';
import { lastClaimPlace } from '@/lib/argument/board/outline-edits';
import { hasPoints } from '@/lib/argument/board/outline-rows';
import { cardWords } from '@/lib/argument/board/plan';
import { openLiveBoard } from '@/lib/argument/jobs/live-board';
import { driftedCaptureIds } from '@/lib/store/queries/board';
import { watch } from '@/lib/store/watch';
import { chordOfKey, OutlineDocument } from './OutlineDocument';
import { foldedIds, OutlineContext, OutlineState, setFolded, useOutline } from './outline-state';
import { exportOutline, kindOfRow, rowActions, startNewClaim, startNewHeading } from './row-actions';
import { Tray } from './Tray';
import { OUTLINE_TOOLS } from './tools';
import './outline.css';
import './rows.css';
import './dragging.css';
import './tray.css';

/** A claim's evidence fills screens, so this names the claim once its own row has scrolled away. */
function ClaimInSight(): JSX.Element | null {
  const state = useOutline();
  const claim = useComputed(() => {
    const top = state.rows.value.find(({ key }) => key === state.topKey.value);
    return top?.kind === 'point' || top?.kind === 'side' ? top.claim : undefined;
  }).value;
  if (!claim) return null;
  return (
    <Button look="ghost" class="outline-in-sight" title="Go to this claim" onClick={() => state.goTo(claim.card.id)}>
      <b>{claim.number}</b> <bdi class="truncate">{cardWords(claim.card, 200)}</bdi>
    </Button>
  );
}

function OutlineToolbar({ hasTitle, searchTray }: { hasTitle: boolean; searchTray(): void }): JSX.Element {
  const state = useOutline();
  const [outline, current] = [state.stored.value, state.current.value];
  const foldable = [...outline.claims.values()].filter(hasPoints).map(({ card }) => card.id);
  // Below all the claims, a first heading would head nothing.
  const belowHeading = outline.parts.length === 1 ? outline.parts[0]?.claims[0] : undefined;
  const tools = {
    claim: { ...OUTLINE_TOOLS.claim, run: () => startNewClaim(state, lastClaimPlace(state.stored.peek())) },
    heading: { ...OUTLINE_TOOLS.heading, run: () => startNewHeading(state, belowHeading?.card.id) },
    fold: { ...OUTLINE_TOOLS.fold, run: () => setFolded(foldable, true) },
    unfold: { ...OUTLINE_TOOLS.unfold, run: () => setFolded(foldedIds.peek(), false) },
    tray: { ...OUTLINE_TOOLS.tray, run: searchTray },
    export: { ...OUTLINE_TOOLS.export, run: () => exportOutline(state) },
  } satisfies Record<string, Action>;
  const activeId = useActiveFiling().claim?.id;
  useOffer('Outline', Object.values(tools));
  useOffer(current ? kindOfRow(current) : '', current ? rowActions(state, current, activeId).flat() : []);

  const isAllFolded = foldable.length > 0 && foldable.every((id) => foldedIds.value.has(id));
  const folding = isAllFolded ? tools.unfold : tools.fold;
  return (
    <header class="row outline-toolbar">
      {hasTitle && <h1>Outline</h1>}
      <Button look="ghost" icon={tools.claim.icon} aria-label={tools.claim.label} onClick={tools.claim.run}>
        Claim
      </Button>
      <Button look="ghost" icon={tools.claim.icon} aria-label={tools.heading.label} onClick={tools.heading.run}>
        Heading
      </Button>
      <Button
        look="ghost"
        class="outline-fold-all"
        icon={folding.icon}
        aria-label={folding.label}
        title={folding.label}
        disabled={foldable.length === 0}
        onClick={folding.run}
      >
        <span>{isAllFolded ? 'Unfold all' : 'Fold all'}</span>
      </Button>
      <ClaimInSight />
      <Button look="primary" class="outline-export" icon={tools.export.icon} onClick={tools.export.run}>
        Export
      </Button>
    </header>
  );
}

function DropWords(): JSX.Element | null {
  const drop = useOutline().drop.value;
  return drop ? <p class="outline-drop-words truncate">{drop.words}</p> : null;
}

function OpenOutline({ path }: Partial<ViewProps>): JSX.Element {
  const state = useOutline();
  const searchBox = useRef<HTMLInputElement>(null);
  const searches = useSignal(0);
  useLayoutEffect(() => (searches.value ? searchBox.current?.focus() : undefined), [searches.value]);
  useEffect(() => (path ? state.goTo(decodeURIComponent(path)) : undefined), [path]);

  useEffect(() => void (state.isPainted.value = true), []);

  function searchTray(): void {
    state.isTrayOpen.value = true;
    searches.value += 1;
  }

  useEffect(() => {
    // Undo waits for the edits that are still on their way to disk, which the page's own keys would overtake.
    const keys: Record<string, () => unknown> = {
      'ctrl+z': () => state.board.inTurn(() => undoStep()),
      'ctrl+shift+z': () => state.board.inTurn(redoStep),
      'ctrl+y': () => state.board.inTurn(redoStep),
      '/': searchTray,
    };
    function onKey(event: KeyboardEvent): void {
      const run = keys[chordOfKey(event)];
      if (!run || (event.target as Element).closest('input, textarea, select, dialog')) return;
      event.preventDefault();
      run();
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);

  return (
    <div class="outline-view">
      <OutlineToolbar hasTitle={path !== undefined} searchTray={searchTray} />
      <OutlineDocument />
      <DropWords />
      <Tray searchBox={searchBox} />
      <p class="visually-hidden" aria-live="polite">
        {state.announcement}
      </p>
    </div>
  );
}

/** In the workspace, `path` is the id of a claim or a heading to go to. */
export function OutlineView({ path }: Partial<ViewProps>): JSX.Element | null {
  const { session } = useActiveFiling();
  const opened = useSignal<{ state?: OutlineState; failure?: { error: unknown } }>({});
  useLayoutEffect(() => {
    const ending = new AbortController();
    openLiveBoard(session.id, ending.signal, tellFailure).then(
      (board) => {
        if (ending.signal.aborted) return;
        const state = new OutlineState(board, ending.signal);
        const follow = (ids: Set<string>): void => {
          if (ids.size + state.driftedIds.peek().size > 0) state.driftedIds.value = ids;
        };
        ending.signal.addEventListener('abort', watch(driftedCaptureIds, follow, tellFailure));
        opened.value = { state };
      },
      (error) => !ending.signal.aborted && (opened.value = { failure: { error } }),
    );
    return () => ending.abort();
  }, [session.id]);

  const { state, failure } = opened.value;
  if (failure) throw failure.error;
  if (state?.board.document.peek().session.id !== session.id) return null;
  return (
    <OutlineContext.Provider key={session.id} value={state}>
      <OpenOutline path={path} />
    </OutlineContext.Provider>
  );
}
