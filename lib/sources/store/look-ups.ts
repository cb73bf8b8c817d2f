// The queue of sources to look up, and what a look-up does to one.
import type { Collection } from 'dexie';
import type { LookUp, RegistryRecord } from '@/lib/model/look-up';
import { usersOf } from '@/lib/model/rules';
import type { Source } from '@/lib/model/source';
import { slicesOf } from '@/lib/store/batches';
import { pagesSince } from '@/lib/store/change-feed';
import { type Command, commit } from '@/lib/store/commit';
import { anyTable, database } from '@/lib/store/database';
import { standBack } from '@/lib/store/urgent-work';
import { isSameValue } from '@/lib/text/same';
import { doiKey, shareAuthor } from '../identity';
import type { RegistryMatch } from '../look-up/agreement';
import { isPaper, questionOf } from '../look-up/question';
import { askRegistries } from '../look-up/registries';
import { accountBy, enriched, joined } from '../record';
import { byStanding } from '../same-work';
import { areOneWork } from '../source-index';
import { isConfirmed, isListed, isRetracted } from '../standing';
import { keysWithDoi } from './edit-sources';
import { holderOf } from './sources';

const DAY_MS = 24 * 3_600_000;
/** A DOI is asked about again for its retraction, and a title in case its work has been registered since. */
const ASK_AGAIN_MS = { doi: 7 * DAY_MS, title: 90 * DAY_MS };

const questionText = (source: Source): string => JSON.stringify(questionOf(source) ?? null);

/** Takes in what a registry says, and answers whether any of it was new. A record that has its DOI already is joined. */
export function applyLookUp(id: string, { csl, notices }: RegistryRecord): Command<boolean> {
  return {
    label: 'Look up source',
    async run(changes) {
      const source = await changes.require('sources', id);
      const filled = enriched(source, accountBy('registry', csl), { isNewer: true });
      const keys = await keysWithDoi(changes, source, filled.csl.DOI);
      const updated = { ...filled, keys, notices: notices.length > 0 ? notices : undefined };
      await changes.put('sources', updated);

      const key = doiKey(filled.csl.DOI?.toLowerCase() ?? '');
      const holder = await holderOf(changes, key);
      if (holder && holder.id !== id && areOneWork(holder, { ...updated, keys: [key, ...keys] })) {
        const [kept, other] = [holder, updated].sort(byStanding) as [Source, Source];
        await changes.put('sources', { ...joined(kept, other), notices: updated.notices });
        await changes.merge('sources', other.id, kept.id);
      }
      return !isSameValue(
        [updated.csl, updated.origins, updated.notices],
        [source.csl, source.origins, source.notices],
      );
    },
  };
}

/** A title may be translated or misread. The notices of a DOI that the user vouches for count all the same. */
const hasOwnDoi = (source: Source, { csl }: RegistryRecord): boolean =>
  isConfirmed(source, 'DOI') &&
  source.csl.DOI?.toLowerCase() === csl.DOI &&
  shareAuthor(source.csl.author, csl.author) !== false;

export interface LookedUp {
  match: RegistryMatch;
  isNews?: boolean;
  /** The work was not known to be retracted before. */
  isNewlyRetracted?: boolean;
  groupId?: string;
}

/** Asks, and keeps the answer. With `isUndoable` it is a step of the user's. It throws `Unanswered` with nothing changed. */
export async function lookUpSource(id: string, { isUndoable = false } = {}): Promise<LookedUp> {
  const source = await database.sources.get(id);
  const question = source && questionOf(source);
  if (!source || !question) return database.lookUps.delete(id).then(() => ({ match: undefined }));
  const found = await askRegistries(source, question);
  await standBack();
  const earlier = await database.lookUps.get(id);
  const { DOI } = found?.record.csl ?? {};
  const wasUndone = !!DOI && earlier?.taken === DOI && (!source.csl.DOI || !isListed(source));
  const match = wasUndone && !isUndoable ? undefined : found;
  const { result: now, groupId } = await commit({
    label: isUndoable ? 'Look up source' : undefined,
    async run(changes) {
      // The user may have corrected or merged it while the registry was thinking.
      const latest = await changes.tables.sources.get(id);
      if (!latest || questionText(latest) !== questionText(source)) return undefined;
      const isNews = !!match?.agrees && (await applyLookUp(id, match.record).run(changes));
      if (match && !match.agrees && hasOwnDoi(latest, match.record))
        await changes.update('sources', [id], { notices: match.record.notices[0] && match.record.notices });
      return { isNews, source: await changes.tables.sources.get(id) };
    },
  });
  if (!now?.source) return database.lookUps.delete(id).then(() => ({ match: now && match, isNews: !!now, groupId }));

  const asked = { question: questionText(now.source), at: Date.now() };
  const wasDeclined = !isUndoable && !earlier?.offer && earlier?.asked?.question === asked.question;
  const offer = match && !match.agrees && !wasDeclined ? match.record : undefined;
  await database.lookUps.put({ id, asked, taken: match?.agrees ? DOI : earlier?.taken, offer });
  const isNewlyRetracted = isRetracted(now.source) && !isRetracted(source);
  return { match, isNews: now.isNews, isNewlyRetracted, groupId };
}

/** The record that waits for the user's word, unless the source has changed so that the question was another. */
export function offerFor(source: Source, lookUp: LookUp | undefined): RegistryRecord | undefined {
  if (!lookUp?.offer || isListed(source, ['registry'])) return undefined;
  return lookUp.asked?.question === questionText(source) ? lookUp.offer : undefined;
}

export const getLookUp = (id: string): Promise<LookUp | undefined> => database.lookUps.get(id);

export async function lookUpsWithOffers(): Promise<Map<string, LookUp>> {
  const offered = (await database.lookUps.toArray()).filter(({ offer }) => offer);
  return new Map(offered.map((lookUp) => [lookUp.id, lookUp]));
}

/** The user has confirmed the record as it is, its DOI too, so the notices of the one that was offered may be its own. */
export async function settleOffer(id: string): Promise<void> {
  const { offer } = (await getLookUp(id)) ?? {};
  await dropOffer(id);
  if (!offer?.notices[0]) return;
  await commit({
    async run(changes) {
      if (hasOwnDoi(await changes.require('sources', id), offer))
        await changes.update('sources', [id], { notices: offer.notices });
    },
  });
}

export async function dropOffer(id: string): Promise<void> {
  await database.lookUps.update(id, { offer: undefined });
}

/** Cancel may come while a long list is still being queued. */
let cancellations = 0;

export async function queueLookUps(ids: string[], waitsFor: NonNullable<LookUp['waitsFor']>): Promise<void> {
  const cancelledBefore = cancellations;
  for (const batch of slicesOf(ids)) {
    await database.transaction('rw', database.lookUps, async () => {
      const earlier = await database.lookUps.bulkGet(batch);
      if (cancellations > cancelledBefore) return;
      await database.lookUps.bulkPut(batch.map((id, index) => ({ ...earlier[index], id, waitsFor })));
    });
  }
}

export async function cancelLookUps(...whose: NonNullable<LookUp['waitsFor']>[]): Promise<void> {
  cancellations += 1;
  await database.lookUps.where('waitsFor').anyOf(whose).modify({ waitsFor: undefined });
}

const waiting = (): Collection<LookUp, string> => database.lookUps.where('waitsFor').anyOf('user', 'setting');

export const countWaitingLookUps = (): Promise<number> => waiting().count();

/** Those that have failed come last, so that a few which always fail hold up no other. */
export async function waitingLookUps(): Promise<string[]> {
  const lookUps = await waiting().toArray();
  return lookUps.sort((a, b) => (a.failedAt ?? 0) - (b.failedAt ?? 0)).map(({ id }) => id);
}

export async function noteFailure(id: string): Promise<void> {
  await database.lookUps.update(id, { failedAt: Date.now() });
}

function isDue(source: Source, lookUp: LookUp | undefined): boolean {
  if (lookUp?.waitsFor || !isPaper(source)) return false;
  const age = Math.abs(Date.now() - (lookUp?.asked?.at ?? 0));
  return lookUp?.asked?.question !== questionText(source) || age > ASK_AGAIN_MS[source.csl.DOI ? 'doi' : 'title'];
}

async function isInUse(id: string): Promise<boolean> {
  const users = usersOf('sources').map(({ table, field }) =>
    table === 'privateNotes' ? [] : anyTable(database, table).where(field).equals(id).limit(1).primaryKeys(),
  );
  return (await Promise.all(users)).some(({ length }) => length > 0);
}

/**
 * Queues the papers that are due, of those that have changed or been quoted since a revision. From 0 that is all of them.
 * An imported reference that nothing rests on is left alone. It gives the revision to go on from.
 */
export async function queueDueSince(revision: number): Promise<number> {
  let reached = revision;
  for await (const page of pagesSince(
    revision,
    revision > 0 ? ['sources', 'captures', 'claims', 'filedSources'] : ['sources'],
  )) {
    const named = page.changes.flatMap(({ table, id, row }) =>
      table === 'sources' ? id : ((row as { sourceId?: string } | undefined)?.sourceId ?? []),
    );
    const ids = [...new Set(named)];
    await standBack();
    const [sources, lookUps] = await Promise.all([database.sources.bulkGet(ids), database.lookUps.bulkGet(ids)]);
    const due = sources.flatMap((source, index) => (source && isDue(source, lookUps[index]) ? source.id : []));
    const used = await Promise.all(due.map(isInUse));
    await queueLookUps(
      due.filter((_, index) => used[index]),
      'setting',
    );
    reached = page.revision;
  }
  return reached;
}

/** Whether the user has lately taken anything from a paper, which is when to ask about looking papers up. */
export async function hasReadPaper(): Promise<boolean> {
  const latest = await database.sources.orderBy('rev').reverse().limit(20).toArray();
  const papers = latest.filter(isPaper);
  return (await Promise.all(papers.map(({ id }) => isInUse(id)))).includes(true);
}
