import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Section } from '@/components/ui/Section';
import { sitesOff, switchSite } from '@/lib/browser/sites-off';

export function SitesSection(): JSX.Element {
  const sites = useStored(sitesOff);
  return (
    <Section
      title="Sites switched off"
      about="On these sites ARGUS takes no keys and paints no highlights. Their captures are kept."
    >
      {sites?.length === 0 && (
        <p class="quiet">None. To switch a site off, open the panel’s menu while you are on it.</p>
      )}
      {sites?.map((site) => (
        <div key={site} class="row">
          <span class="grow truncate">{site}</span>
          <Button aria-label={`Switch on for ${site}`} onClick={() => switchSite(site, 'on')}>
            Switch on
          </Button>
        </div>
      ))}
    </Section>
  );
}
