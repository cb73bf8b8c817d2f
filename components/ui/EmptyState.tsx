import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import './empty-state.css';

interface Props {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, children }: Props): JSX.Element {
  return (
    <div class="empty-state stack">
      <Icon aria-hidden />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
