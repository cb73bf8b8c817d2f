import type { LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MenuItem } from './Menu';

export interface Action {
  label: string;
  icon: LucideIcon;
  /** More words to find it by, which the palette shows beside the label. */
  about?: string;
  chord?: string;
  disabled?: boolean;
  run(): unknown;
}

const offers = new Set<{ view: string; latest: { current: Action[] } }>();

/** Has the palette list a view's own actions, as "Board: Tidy", for as long as the view is on screen. */
export function useOffer(view: string, actions: Action[]): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const offer = { view, latest };
    offers.add(offer);
    return () => void offers.delete(offer);
  }, [view]);
}

export function offeredActions(): Action[] {
  return [...offers]
    .sort((a, b) => a.view.localeCompare(b.view))
    .flatMap(({ view, latest }) => latest.current.map((action) => ({ ...action, label: `${view}: ${action.label}` })));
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
