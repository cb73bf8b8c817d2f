import { signal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { MenuItem } from './Menu';
import { tell } from './Snackbar';

/** All that the palette needs to list an action whose view is not loaded. */
export interface Tool {
  /** It names the tool in an address, and stays the same when the label changes. */
  id: string;
  label: string;
  icon: LucideIcon;
  /** More words to find it by, which the palette shows beside the label. */
  about?: string;
  chord?: string;
  /** The browser opens a file picker only just after a click or a key in the same page. */
  picksFile?: boolean;
}

export interface Action extends Omit<Tool, 'id'> {
  /** Of one that can be asked for from elsewhere. */
  id?: string;
  disabled?: boolean;
  run(): unknown;
}

/** Long enough for a large view to load, and short enough that an action never runs as a surprise. */
const PATIENCE_MS = 8000;

/** A view can finish loading while the palette is open. */
const offers = signal<{ view: string; latest: { current: Action[] } }[]>([]);
let awaited: { id: string; timer: ReturnType<typeof setTimeout> } | undefined;

export function under<Listed extends { label: string }>(view: string, tools: Listed[]): Listed[] {
  return tools.map((tool) => ({ ...tool, label: `${view}: ${tool.label}` }));
}

/** Has the palette list a view's own actions, as "Board: Tidy", for as long as the view is on screen. */
export function useOffer(view: string, actions: Action[]): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const offer = { view, latest };
    offers.value = [...offers.peek(), offer];
    return () => void (offers.value = offers.peek().filter((other) => other !== offer));
  }, [view]);
  useEffect(runAwaited);
}

export function offeredActions(): Action[] {
  return offers.value
    .toSorted((a, b) => a.view.localeCompare(b.view))
    .flatMap(({ view, latest }) => under(view, latest.current));
}

export function isOffered({ id }: Tool): boolean {
  return offers.value.some(({ latest }) => latest.current.some((action) => action.id === id));
}

function runAwaited(): void {
  const action = awaited && offeredActions().find(({ id, disabled }) => id === awaited?.id && !disabled);
  if (!action) return;
  clearTimeout(awaited?.timer);
  awaited = undefined;
  if (action.picksFile && !navigator.userActivation.isActive)
    tell({ text: action.label, action: { label: 'Choose the file', run: action.run } });
  else action.run();
}

/** Runs an action of a view that is just opening, as soon as the view offers it. */
export function runWhenOffered({ id, label }: Tool): void {
  clearTimeout(awaited?.timer);
  const timer = setTimeout(() => {
    awaited = undefined;
    tell({ text: `“${label}” cannot be used right now.` });
  }, PATIENCE_MS);
  awaited = { id, timer };
  runAwaited();
}

export function ActionItems({ actions }: { actions: Action[] }): JSX.Element {
  return (
    <>
      {actions.map(({ label, icon, disabled, run }) => (
        <MenuItem key={label} icon={icon} disabled={disabled} onSelect={run}>
          {label}
        </MenuItem>
      ))}
    </>
  );
}
