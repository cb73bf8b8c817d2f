import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps, JSX } from 'preact';
import './button.css';

export type ButtonProps = Omit<ComponentProps<'button'>, 'class' | 'icon'> & {
  look?: 'primary' | 'danger' | 'ghost' | 'link';
  icon?: LucideIcon;
  class?: string;
};

export function Button({ look, icon: Icon, class: className, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={['button', look, className].filter(Boolean).join(' ')} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): JSX.Element {
  return <Button look="ghost" aria-label={label} title={label} {...rest} class={`icon-only ${rest.class ?? ''}`} />;
}
