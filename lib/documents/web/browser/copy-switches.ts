import { storedValue } from '@/lib/browser/stored-value';

export const keepsPages = storedValue<boolean>('local', 'keepsPages', true);

/** The sites of whose pages no copy is kept, by `siteOf`. */
export const sitesNotCopied = storedValue<string[]>('local', 'sitesNotCopied', []);

export async function switchCopies(site: string, to: 'on' | 'off'): Promise<void> {
  const others = (await sitesNotCopied.get()).filter((each) => each !== site);
  await sitesNotCopied.set(to === 'on' ? others : [...others, site].sort());
}
