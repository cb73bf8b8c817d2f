import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps, JSX } from 'preact';
import './button.css';

export type ButtonProps = Omit<ComponentProps<'button'>, 'class' | 'icon'> & {
  look?: 'primary' | 'danger' | 'ghost' | 'link';
  icon?: LucideIcon;
  class?: string;
  /** For an action that must not be done twice, or a Stop that takes its place: a double click is one click. */
  once?: boolean;
};

export function Button({ look, icon: Icon, class: className, once, children, ...rest }: ButtonProps): JSX.Element {
  const onClick: ButtonProps['onClick'] = (event) =>
    once && event.detail > 1 ? event.preventDefault() : rest.onClick?.(event);
  return (
    <button type="button" class={['button', look, className].filter(Boolean).join(' ')} {...rest} onClick={onClick}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): JSX.Element {
  return <Button look="ghost" aria-label={label} title={label} {...rest} class={`icon-only ${rest.class ?? ''}`} />;
}
