import type { JSX } from 'preact';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { useActiveFiling } from '@/components/library/active-filing';
import { perform } from '@/components/library/perform';
import { goTo } from '@/lib/filing/store/position';

/** Changes the active theme, so there is one place where captures go, whichever screen saves them. */
export function ThemeSelect({ label }: { label: string }): JSX.Element {
  const { session, theme, themes } = useActiveFiling();
  return (
    <select
      class="grow"
      aria-label={label}
      value={theme.id}
      onChange={({ currentTarget }) => perform(goTo({ sessionId: session.id, themeId: currentTarget.value }))}
    >
      <NamedOptions rows={themes} />
    </select>
  );
}
