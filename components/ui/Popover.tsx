import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Boundary } from './Boundary';
import type { ButtonProps } from './Button';
import './popover.css';

export type TriggerProps = Pick<ButtonProps, 'popovertarget' | 'style' | 'aria-haspopup'>;

interface Props {
  /** Spread the given props on the button that opens it. */
  trigger(props: TriggerProps): JSX.Element;
  /** Rendered only while it is open. */
  children(close: () => void): ComponentChildren;
  class?: string;
  role?: 'menu' | 'dialog';
  label: string;
  onKeyDown?(event: KeyboardEvent): void;
}

/** The browser's own popover, beside its button. Esc or a click outside closes it and returns the focus. */
export function Popover({ trigger, children, role = 'dialog', label, onKeyDown, ...rest }: Props): JSX.Element {
  const id = `popover-${useId()}`;
  const box = useRef<HTMLDivElement>(null);
  const isOpen = useSignal(false);
  useLayoutEffect(() => {
    const first = box.current?.querySelector<HTMLElement>('input, textarea, select, button:enabled');
    // After a real click or key this runs before the popover is shown, and only the browser can then move the focus.
    if (first) first.autofocus = true;
    first?.focus();
  }, [isOpen.value]);

  return (
    <>
      {trigger({ popovertarget: id, style: { anchorName: `--${id}` }, 'aria-haspopup': role })}
      <div
        ref={box}
        id={id}
        popover="auto"
        class={`popover ${rest.class ?? ''}`}
        style={{ positionAnchor: `--${id}` }}
        onBeforeToggle={({ newState }) => (isOpen.value ||= newState === 'open')}
        // The browser gives the focus back only if what has it is still there.
        onToggle={({ currentTarget }) => (isOpen.value = currentTarget.matches(':popover-open'))}
        {...{ role, onKeyDown, 'aria-label': label }}
      >
        {isOpen.value && <Boundary name="This menu">{children(() => box.current?.hidePopover())}</Boundary>}
      </div>
    </>
  );
}
