import { useSignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { DrawnGraph } from '../canvas/GraphCanvas';

export interface OpenGroups {
  isOpen: Map<string, boolean>;
  view: DrawnGraph['view'];
  toggle(id: string): void;
  refit(): void;
}

/** Which groups are open. It is decided anew for each `selection`, and a capture that arrives closes none. */
export function useOpenGroups(
  shown: unknown,
  selection: string,
  decide: (earlier: Map<string, boolean>) => Map<string, boolean>,
): OpenGroups {
  const state = useMemo(() => ({ isOpen: new Map<string, boolean>(), view: {} as DrawnGraph['view'] }), [selection]);
  const changes = useSignal(0);
  state.isOpen = useMemo(() => decide(state.isOpen), [shown, state, changes.value]);

  function show(fitId?: string): void {
    state.view = { fitId };
    changes.value += 1;
  }

  return {
    ...state,
    refit: () => show(),
    toggle(id) {
      const opens = !state.isOpen.get(id);
      state.isOpen = new Map(state.isOpen).set(id, opens);
      show(opens ? id : undefined);
    },
  };
}
