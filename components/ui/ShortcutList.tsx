import type { JSX } from 'preact';
import { Chord } from './Chord';
import './shortcut-list.css';

export type Shortcut = [does: string, ...chords: string[]];

export function ShortcutList({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }): JSX.Element {
  return (
    <section class="shortcut-list">
      <h3>{title}</h3>
      <ul class="plain-list">
        {shortcuts.map(([does, ...chords]) => (
          <li key={does} class="row">
            <span class="grow">{does}</span>
            {chords.map((chord) => (
              <Chord key={chord} chord={chord} />
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
