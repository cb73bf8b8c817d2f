import { Power, PowerOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useReadingUrl } from '@/components/library/use-reading-url';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { MenuItem } from '@/components/ui/Menu';
import { sitesOff, switchSite } from '@/lib/browser/sites-off';
import { siteOf } from '@/lib/model/page-key';
import './sites.css';

export interface SiteState {
  site?: string;
  isOff: boolean;
}

export function useSite(): SiteState {
  const site = siteOf(useReadingUrl() ?? '');
  return { site, isOff: useStored(sitesOff)?.includes(site ?? '') ?? false };
}

export function SiteSwitchItem(): JSX.Element | null {
  const { site, isOff } = useSite();
  if (!site) return null;
  const to = isOff ? 'on' : 'off';
  return (
    <MenuItem icon={isOff ? Power : PowerOff} onSelect={() => switchSite(site, to)}>
      Switch {to} for {site}
    </MenuItem>
  );
}

/** Explains why the keys do nothing here. */
export function SiteOffNotice(): JSX.Element | null {
  const { site, isOff } = useSite();
  if (!site || !isOff) return null;
  return (
    <p class="site-off row">
      <PowerOff aria-hidden />
      <span class="grow truncate">ARGUS is off for {site}</span>
      <Button look="link" onClick={() => switchSite(site, 'on')}>
        Switch on
      </Button>
    </p>
  );
}
