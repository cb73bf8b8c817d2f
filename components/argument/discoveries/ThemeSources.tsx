import type { JSX } from 'preact';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { SourceBadge } from '@/components/cards/SourceBadge';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import type { Theme } from '@/lib/model/filing';
import { titleOf } from '@/lib/sources/citation';
import { sourcesOfTheme } from '@/lib/sources/store/filed-sources';
import type { Overview } from '@/lib/store/queries/overview';
import { counted } from '@/lib/text/excerpt';

/** A list this long starts closed, so that the links below it stay in view. */
const MANY = 12;

export function ThemeSources({ theme, connected }: { theme: Theme } & Pick<Overview, 'connected'>): JSX.Element | null {
  const { themes } = useActiveFiling();
  const sources = useQuery(() => sourcesOfTheme(theme.id), [theme.id]);
  if (!sources) return null;
  const links = themes.flatMap(({ id, name }) => {
    const count = connected.filter(([a, b]) => (a === theme.id && b === id) || (a === id && b === theme.id)).length;
    return count > 0 ? `${counted(count, 'connection')} ${id === theme.id ? 'within it' : `with ${name}`}` : [];
  });
  return (
    <>
      <details open={sources.length < MANY}>
        <summary>{counted(sources.length, 'source')}</summary>
        <ul class="plain-list field" aria-label="Sources">
          {sources.map(({ source, summary }) => (
            <li key={source.id} class="field">
              <span class="row">
                <SourceBadge kind={source.kind} />
                <bdi class="truncate">{titleOf(source)}</bdi>
              </span>
              {summary && (
                <p class="quiet" dir="auto">
                  <ModelWritten /> {summary.text}
                </p>
              )}
            </li>
          ))}
        </ul>
      </details>
      <p class="quiet">{links.join(' · ') || 'No connections yet.'}</p>
    </>
  );
}
