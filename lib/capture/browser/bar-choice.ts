import { storedValue } from '@/lib/browser/stored-value';
import { siteOf } from '@/lib/model/page-key';

/** Where a selection gets no bar. Sites go by `siteOf`. */
export const barHidden = storedValue<{ everywhere: boolean; sites: string[] }>('local', 'barHidden', {
  everywhere: false,
  sites: [],
});

export async function isBarHiddenAt(url: string): Promise<boolean> {
  const { everywhere, sites } = await barHidden.get();
  return everywhere || sites.includes(siteOf(url) ?? '');
}

/** With no site, it is the switch for all of them. */
export async function switchBar(to: 'on' | 'off', site?: string): Promise<void> {
  const { everywhere, sites } = await barHidden.get();
  if (site === undefined) return barHidden.set({ everywhere: to === 'off', sites });
  const others = sites.filter((each) => each !== site);
  await barHidden.set({ everywhere, sites: to === 'on' ? others : [...others, site].sort() });
}
