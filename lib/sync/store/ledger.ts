import { newId, randomPart } from '@/lib/model/ids';
import type { SyncLedger } from '@/lib/model/sync-ledger';
import { type Clock, database, readClock } from '@/lib/store/database';
import { TOKEN_LENGTH } from '../segments';

/** In the clock's own transaction, since every commit writes the clock too. */
export function editClock(fields: Partial<Clock>): Promise<unknown> {
  return database.transaction('rw', database.clock, async () =>
    database.clock.put({ ...(await readClock(database)), ...fields }),
  );
}

/** The library's stamps name its computer from now on. */
export function saveLedger(ledger: SyncLedger): Promise<void> {
  return database.transaction('rw', database.syncLedger, database.clock, async () => {
    await database.syncLedger.put({ ...ledger, key: 'ledger' });
    if ((await readClock(database)).computerId !== ledger.computerId)
      await editClock({ computerId: ledger.computerId });
  });
}

export async function openLedger(): Promise<SyncLedger> {
  const known = await database.syncLedger.get('ledger');
  if (known) return known;
  const { computerId = newId('computer') } = await readClock(database);
  const series = randomPart(TOKEN_LENGTH);
  const ledger = { computerId, series, segments: [], tokens: [], takenIn: {}, names: {}, removed: [], formerIds: [] };
  await saveLedger(ledger);
  return ledger;
}
