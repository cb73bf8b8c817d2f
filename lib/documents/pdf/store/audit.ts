import Dexie from 'dexie';
import type { Capture, Doubt } from '@/lib/model/capture';
import type { Command } from '@/lib/store/commit';
import { database } from '@/lib/store/database';

/** Quotes from a PDF that were never checked against their selection, because version 0.2.0 took them. They come a file at a time. */
export function unauditedQuotes(limit: number): Promise<Capture[]> {
  return database.captures
    .where('[anchor.version+anchor.fingerprint]')
    .between([1, Dexie.minKey], [1, Dexie.maxKey])
    .limit(limit)
    .toArray();
}

/** Notes what a look at their PDF found for quotes that an earlier reader took. It is no step of the user's. */
export function recordAudit(verdicts: Map<string, Doubt | undefined>): Command {
  return {
    async run(changes) {
      const captures = await changes.tables.captures.bulkGet([...verdicts.keys()]);
      const audited = captures.flatMap((capture) =>
        capture?.anchor?.version === 1
          ? {
              ...capture,
              anchor: { ...capture.anchor, version: 2 as const },
              doubt: capture.correction ? capture.doubt : verdicts.get(capture.id),
            }
          : [],
      );
      await changes.putAll('captures', audited);
      changes.touchedSessionIds.clear();
    },
  };
}
