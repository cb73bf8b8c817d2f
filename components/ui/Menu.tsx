import { Check, Ellipsis } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Button, type ButtonProps, IconButton } from './Button';
import { Popover, type TriggerProps } from './Popover';

function moveFocus(event: KeyboardEvent): void {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('button:enabled')];
  const index = items.indexOf(document.activeElement as HTMLElement);
  const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  items.at(next % items.length)?.focus();
}

interface Props {
  label: string;
  /** Without one, the menu opens from three dots. */
  trigger?(props: TriggerProps): JSX.Element;
  children: ComponentChildren;
}

export function Menu({ label, trigger, children }: Props): JSX.Element {
  return (
    <Popover
      role="menu"
      class="menu"
      label={label}
      onKeyDown={moveFocus}
      trigger={trigger ?? ((props) => <IconButton icon={Ellipsis} label={label} {...props} />)}
    >
      {() => children}
    </Popover>
  );
}

type ItemProps = Pick<ButtonProps, 'icon' | 'disabled' | 'children'> & {
  onSelect(): unknown;
  danger?: boolean;
  /** Set on each item of a choice. */
  checked?: boolean;
  /** A sentence under the item's name. */
  hint?: string;
};

export function MenuItem({ onSelect, danger, checked, hint, children, ...rest }: ItemProps): JSX.Element {
  return (
    <Button
      look="ghost"
      class={danger ? 'danger' : undefined}
      role={checked === undefined ? 'menuitem' : 'menuitemradio'}
      aria-checked={checked}
      aria-description={hint}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        onSelect();
      }}
      {...rest}
    >
      <span class="grow">
        <span class="row truncate">{children}</span>
        {hint && (
          <span class="menu-hint small quiet" aria-hidden>
            {hint}
          </span>
        )}
      </span>
      {checked && <Check aria-hidden />}
    </Button>
  );
}
