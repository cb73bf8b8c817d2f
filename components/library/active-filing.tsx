import { useSignal } from '@preact/signals';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useEffect } from 'preact/hooks';
import { Fault } from '@/components/ui/Boundary';
import { currentRevision, upgradeProgress } from '@/lib/store/change-feed';
import { type ActiveFiling, currentFiling } from '@/lib/store/queries/filing';
import { Refusal } from '@/lib/text/refusal';
import { useOutcome } from './use-query';

/** A library opens, and a new one gets its first session, well within this. Until then a message would only flicker. */
const QUIET_MS = 1500;

/** Why there is no active filing. */
interface Obstacle {
  title: string;
  error: unknown;
  /** The share of an upgrade that is done. */
  upgraded?: number;
}

const STILL_OPENING: Obstacle = {
  title: 'The library is still opening',
  error: new Refusal(
    'It shows here as soon as it is ready. If that takes more than a minute, close ARGUS’s other tabs.',
  ),
};

const UPGRADING: Obstacle = {
  title: 'Upgrading your library',
  error: new Refusal('It shows here as soon as your library is upgraded.'),
};

const NO_PLACE: Obstacle = {
  title: 'There is no theme to capture into',
  error: new Refusal('The active session is missing, or has lost its themes. “Check and repair” mends that.'),
};

const LibraryContext = createContext<ActiveFiling | Obstacle>(STILL_OPENING);

async function libraryState(): Promise<ActiveFiling | Obstacle> {
  const [upgraded, filing] = await Promise.all([upgradeProgress(), currentFiling()]);
  if (upgraded !== undefined) return { ...UPGRADING, upgraded };
  // A library in which nothing was ever written is about to get its first session.
  return filing ?? ((await currentRevision()) === 0 ? STILL_OPENING : NO_PLACE);
}

/** The worker does the upgrade. A page joins in, since the browser may stop the worker, and only a page can show a failure. */
function Upgrading({ done }: { done: number }): JSX.Element {
  const failure = useSignal<{ error: unknown } | undefined>(undefined);
  useEffect(() => {
    import('@/lib/store/upgrade')
      .then(({ finishUpgrade }) => finishUpgrade())
      .catch((error) => (failure.value = { error }));
  }, []);
  if (failure.value) return <Fault title="The upgrade has stopped" {...failure.value} fills />;
  return (
    <div class="fault fills" role="status">
      <strong>{UPGRADING.title}</strong>
      <progress aria-label={UPGRADING.title} value={done || undefined} />
      <p>Your keys still capture. If you close the browser, the upgrade goes on from here next time.</p>
    </div>
  );
}

/** Follows the active filing for a whole page. The page shows also while there is none, so that Settings works. */
export function WithActiveFiling({ children }: { children: ComponentChildren }): JSX.Element | null {
  const { result, failure } = useOutcome(libraryState, []);
  const isQuiet = useSignal(true);
  useEffect(() => {
    const timer = setTimeout(() => (isQuiet.value = false), QUIET_MS);
    return () => clearTimeout(timer);
  }, []);
  const state = failure ? { title: 'The library cannot be opened', ...failure } : (result ?? STILL_OPENING);
  if (isQuiet.value && (state === STILL_OPENING || state === NO_PLACE)) return null;
  return <LibraryContext.Provider value={state}>{children}</LibraryContext.Provider>;
}

/** The gate before a screen that cannot do without the active filing. While there is none, it says why. */
export function NeedsActiveFiling({ children }: { children: ComponentChildren }): ComponentChildren {
  const state = useContext(LibraryContext);
  if ('session' in state) return children;
  return state.upgraded === undefined ? <Fault {...state} fills /> : <Upgrading done={state.upgraded} />;
}

/** The active session with its themes and subtopics, and where captures go now. */
export function useActiveFiling(): ActiveFiling {
  const state = useContext(LibraryContext);
  if ('session' in state) return state;
  throw state.error;
}
