import type { Critique } from '@/lib/model/critique/critique';
import { database } from '@/lib/store/database';

export function getCritique(pageKey: string): Promise<Critique | undefined> {
  return database.critiques.get(pageKey);
}

/** Giving nothing forgets the page's critique. */
export function updateCritique(pageKey: string, update: (earlier?: Critique) => Critique | undefined): Promise<void> {
  return database.transaction('rw', database.critiques, async () => {
    const critique = update(await getCritique(pageKey));
    await (critique ? database.critiques.put(critique) : database.critiques.delete(pageKey));
  });
}

export function dismissFinding(pageKey: string, id: string, isDismissed: boolean): Promise<void> {
  return updateCritique(
    pageKey,
    (critique) =>
      critique && {
        ...critique,
        findings: critique.findings.map((each) => (each.id === id ? { ...each, isDismissed } : each)),
      },
  );
}
