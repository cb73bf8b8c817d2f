import type { ComponentChildren, JSX } from 'preact';

interface Props {
  title: string;
  about?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, about, children }: Props): JSX.Element {
  return (
    <section class="settings-section stack" aria-label={title}>
      <header class="field">
        <h2>{title}</h2>
        {about && <p class="quiet">{about}</p>}
      </header>
      {children}
    </section>
  );
}

/** One control, with its name and an explanation beside it. */
export function Setting({ title, about, children }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="setting row">
      <span class="field">
        {title}
        {about && <span class="quiet small">{about}</span>}
      </span>
      {children}
    </label>
  );
}
