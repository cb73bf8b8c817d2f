import type { Drift, PageCheck } from '@/lib/model/highlight';
import { database } from '@/lib/store/database';

/** Keeps what pages have shown of their captures. This is derived from the pages: never undone, mirrored or exported. */
export function recordChecks(checks: PageCheck[], noticedAt: string): Promise<void> {
  const { drifts } = database;
  return database.transaction('rw', drifts, async () => {
    const known = await drifts.bulkGet(checks.map(({ captureId }) => captureId));
    for (const [index, check] of checks.entries()) {
      const old = known[index];
      if (check.state === 'exact') {
        if (old) await drifts.delete(check.captureId);
      } else if (old?.state !== check.state || textOf(old) !== textOf(check)) await drifts.put({ ...check, noticedAt });
    }
  });
}

const textOf = (check: PageCheck): string | undefined => (check.state === 'changed' ? check.text : undefined);

/** Nothing for a capture that was intact at the last visit, or whose page has not been visited since. */
export function getDrift(captureId: string): Promise<Drift | undefined> {
  return database.drifts.get(captureId);
}
