import type { JSX } from 'preact';
import { type Action, useOffer } from './actions';
import { IconButton } from './Button';

/** A view's tools as icons, which the palette lists too. */
export function ActionButtons({ view, actions }: { view: string; actions: Action[] }): JSX.Element {
  useOffer(view, actions);
  return (
    <>
      {actions.map(({ label, icon, run }) => (
        <IconButton key={label} icon={icon} label={label} onClick={run} />
      ))}
    </>
  );
}
