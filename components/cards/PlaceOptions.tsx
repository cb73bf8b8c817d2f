import type { JSX } from 'preact';
import { type Filing, subtopicsOf } from '@/lib/model/filing';

/** The subtopics of a session, grouped by theme, as the options of a `select`. */
export function SubtopicOptions({ filing }: { filing: Pick<Filing, 'themes' | 'subtopics'> }): JSX.Element {
  return (
    <>
      {filing.themes.map((theme) => (
        <optgroup key={theme.id} label={theme.name}>
          <NamedOptions rows={subtopicsOf(filing, theme.id)} />
        </optgroup>
      ))}
    </>
  );
}

export function NamedOptions({ rows }: { rows: { id: string; name: string }[] }): JSX.Element {
  return (
    <>
      {rows.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </>
  );
}
