import type { Finding } from '@/lib/model/critique/critique';
import { randomPart } from '@/lib/model/ids';
import { type StoredValue, storedValue } from './stored-value';

/** What each page that a site can embed is told in return for its token. */
interface Grants {
  review: { captureId: string };
  note: { captureId: string; tabId?: number };
  composer: { tabId: number };
  finding: Finding;
}

type Issued<Page extends keyof Grants> = { token: string; grant: Grants[Page] } | null;

const issuedFor = <Page extends keyof Grants>(page: Page): StoredValue<Issued<Page>> =>
  storedValue<Issued<Page>>('session', `${page}Token`, null);

/** Any site can embed these pages, so they do nothing without a token. A new one voids the page's last. */
export async function issueToken<Page extends keyof Grants>(page: Page, grant: Grants[Page]): Promise<string> {
  const token = randomPart(24);
  await navigator.locks.request('tokens', () => issuedFor(page).set({ token, grant }));
  return token;
}

/** Gives the grant once, and nothing for any other token. */
export async function redeemToken<Page extends keyof Grants>(page: Page, token: string): Promise<Grants[Page] | null> {
  return await navigator.locks.request('tokens', async () => {
    const issued = await issuedFor(page).get();
    if (!issued || issued.token !== token) return null;
    await issuedFor(page).set(null);
    return issued.grant;
  });
}
