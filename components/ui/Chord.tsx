import type { JSX } from 'preact';
import { chordCaps } from '@/lib/text/chord';
import './chord.css';

export function Chord({ chord }: { chord: string }): JSX.Element {
  if (!chord) return <span class="quiet">No key</span>;
  return (
    <kbd class="chord">
      {chordCaps(chord).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </kbd>
  );
}
