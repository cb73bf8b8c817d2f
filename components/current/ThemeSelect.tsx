import type { JSX } from 'preact';
import { goTo } from '@/lib/store/commands/position';
import { NamedOptions } from '../filing/PlaceOptions';
import { useDesk } from '../library/desk';
import { perform } from '../library/perform';

/** Changes the active theme, so there is one place where captures go, whichever screen saves them. */
export function ThemeSelect({ label }: { label: string }): JSX.Element {
  const { session, theme, themes } = useDesk();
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
