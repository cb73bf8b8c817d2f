import { siteOf } from '@/lib/model/page-key';
import { storedValue } from './stored-value';

/** The sites on which ARGUS takes no keys and paints nothing, by `siteOf`. A frame goes by the page around it. */
export const sitesOff = storedValue<string[]>('local', 'sitesOff', []);

export function isAmong(sites: string[], url: string): boolean {
  return sites.includes(siteOf(url) ?? '');
}

export async function switchSite(site: string, to: 'on' | 'off'): Promise<void> {
  const others = (await sitesOff.get()).filter((each) => each !== site);
  await sitesOff.set(to === 'on' ? others : [...others, site].sort());
}

/** In a page or any of its frames. */
export const addressOfSite = (): string => [...(location.ancestorOrigins ?? [])].at(-1) ?? location.href;
