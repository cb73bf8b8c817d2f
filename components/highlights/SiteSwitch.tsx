import { Power, PowerOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { sitesOff, switchSite } from '@/lib/browser/sites-off';
import { siteOf } from '@/lib/model/site';
import { useStored } from '../library/use-stored';
import { Button } from '../ui/Button';
import { MenuItem } from '../ui/Menu';
import { useReadingUrl } from './use-reading-url';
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
