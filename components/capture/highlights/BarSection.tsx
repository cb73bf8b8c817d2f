import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Section, Setting } from '@/components/ui/Section';
import { barHidden, switchBar } from '@/lib/capture/browser/bar-choice';

export function BarSection(): JSX.Element | null {
  const hidden = useStored(barHidden);
  if (!hidden) return null;
  return (
    <Section title="The bar at a selection">
      <Setting title="Show the bar when I select words" about="Without it, use the keys or the right-click menu.">
        <input
          type="checkbox"
          checked={!hidden.everywhere}
          onChange={({ currentTarget }) => switchBar(currentTarget.checked ? 'on' : 'off')}
        />
      </Setting>
      {hidden.sites.map((site) => (
        <div key={site} class="row">
          <span class="grow truncate">Hidden on {site}</span>
          <Button aria-label={`Show the bar on ${site}`} onClick={() => switchBar('on', site)}>
            Show it there
          </Button>
        </div>
      ))}
    </Section>
  );
}
