import { isByModel } from '@/lib/documents/kinds';
import type { Quote } from '@/lib/model/capture';
import type { Change } from '@/lib/model/change';
import { type Bearing, bearingId, type Claim, claimSchema, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { now } from '@/lib/model/time';
import type { Weight } from '@/lib/model/weight';
import { ensureSource } from '@/lib/sources/store/sources';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { requireActiveFiling } from '@/lib/store/queries/filing';
import { mergeText } from '@/lib/text/merge-text';
import { Refusal } from '@/lib/text/refusal';

type Pair = Pick<Bearing, 'captureId' | 'claimId'>;

export function findBearing({ tables }: Changes, pair: Pair): Promise<Bearing | undefined> {
  return tables.bearings.get(bearingId(pair));
}

export async function ensureBearing(changes: Changes, wanted: Omit<Bearing, 'id' | 'sessionId'>): Promise<void> {
  const existing = await findBearing(changes, wanted);
  const { relation, order = existing?.order } = wanted;
  if (existing) return changes.put('bearings', { ...existing, relation, order });
  const { sessionId } = await changes.require('claims', wanted.claimId);
  if ((await changes.require('captures', wanted.captureId)).sessionId !== sessionId) {
    throw new Refusal('A capture can bear only on a claim of its own session.');
  }
  await changes.put('bearings', { ...wanted, id: bearingId(wanted), sessionId });
}

/** With `text`, the claim is made first. With no relation, each capture's follows from its weight. */
export function attachAll(
  captureIds: string[],
  { id: claimId, text }: { id: string; text?: string },
  relation?: Bearing['relation'],
): Command {
  return {
    label: 'Attach to claim',
    async run(changes) {
      const createdAt = now();
      for (const captureId of captureIds) {
        const { sessionId, weight } = await changes.require('captures', captureId);
        if (text === '') throw new Refusal('Write the claim first.');
        if (text && !(await changes.tables.claims.get(claimId)))
          await changes.put('claims', { id: claimId, sessionId, text, createdAt });
        await ensureBearing(changes, {
          captureId,
          claimId,
          createdAt,
          relation: relation ?? RELATION_OF_WEIGHT[weight],
        });
      }
    },
  };
}

/** A claim on which a re-weighted capture has changed sides, or stays on the side that its weight is not. */
export interface SideTaken extends Pick<Bearing, 'captureId'> {
  /** None where it has left the claim. */
  relation?: Bearing['relation'];
  claim: Claim;
  hasTurned: boolean;
}

/**
 * Turns the bearings that agreed with a capture's earlier weight to the side of its new one. One that qualifies, or that
 * the user set against the weight, was a judgement of its own and stays. A highlight has no side, so
 * those that agreed go.
 */
export async function followWeight(
  changes: Changes,
  earlierWeights: Map<string, Weight>,
  weight: Weight,
): Promise<SideTaken[]> {
  const side = weight === 'neutral' ? undefined : RELATION_OF_WEIGHT[weight];
  const changedIds = [...earlierWeights].flatMap(([id, earlier]) => (earlier === weight ? [] : id));
  const sides: SideTaken[] = [];
  for (const bearing of await changes.tables.bearings.where('captureId').anyOf(changedIds).toArray()) {
    const { captureId, claimId, relation } = bearing;
    if (relation === side || relation === 'qualifies') continue;
    const hasTurned = relation === RELATION_OF_WEIGHT[earlierWeights.get(captureId) ?? weight];
    if (hasTurned)
      await (side ? changes.put('bearings', { ...bearing, relation: side }) : changes.remove('bearings', [bearing.id]));
    const claim = await changes.require('claims', claimId);
    sides.push({ captureId, claim, hasTurned, relation: hasTurned ? side : relation });
  }
  return sides;
}

async function activate(changes: Changes, id: string | undefined): Promise<void> {
  const { position, theme } = await requireActiveFiling(changes.tables);
  const activeClaim = id === undefined ? undefined : { id, themeId: theme.id };
  await changes.outsideUndo(() => changes.put('position', { ...position, activeClaim }));
}

/** With no id, no claim is active. */
export function setActiveClaim(id?: string): Command {
  return { run: (changes) => activate(changes, id) };
}

async function originOf(changes: Changes, quote: Quote): Promise<Pick<Claim, 'sourceId' | 'origin'>> {
  const { text, locator, metadata } = quote;
  const source = metadata.url || metadata.fingerprint ? await ensureSource(changes, metadata) : undefined;
  return {
    sourceId: source?.id,
    origin: {
      text,
      url: metadata.url,
      title: metadata.title,
      locator,
      ...(isByModel(quote) && { modelWritten: true }),
    },
  };
}

/** Makes typed words or a selection the active claim. Words that are a claim already make no second one. */
export function startClaim(id: string, from: string | Quote): Command<Claim> {
  const text = typeof from === 'string' ? from.trim() : from.text;
  return {
    label: 'New claim',
    async run(changes) {
      if (!text) throw new Refusal('Write the claim first.');
      const { session } = await requireActiveFiling(changes.tables);
      const claims = await changes.tables.claims.where('sessionId').equals(session.id).toArray();
      let claim: Claim | undefined = claims.find((known) => known.text === text || known.origin?.text === text);
      if (!claim) {
        const origin = typeof from === 'string' ? {} : await originOf(changes, from);
        claim = { id, sessionId: session.id, text, createdAt: now(), ...origin };
        await changes.put('claims', claim);
      }
      await activate(changes, claim.id);
      return claim;
    },
  };
}

/** With `base`, the wording that the edit began from, what another window has written since is kept too. */
export function rewordClaim(id: string, text: string, base?: string): Command {
  return {
    label: 'Reword claim',
    async run(changes) {
      // Words that are typed as the claim is deleted, as by another computer, come back with it.
      const entry = (await changes.tables.removed.get(['claims', id])) as Change<'claims'> | undefined;
      if (entry?.row) {
        const merged = mergeText({ base: base ?? entry.row.text, text }, entry.row.text);
        return changes.putRemoved([{ ...entry, row: claimSchema.parse({ ...entry.row, text: merged }) }]);
      }
      const stored = (await changes.require('claims', id)).text;
      await changes.update('claims', [id], { text: mergeText({ base: base ?? stored, text }, stored) });
    },
  };
}

/** Its captures stay. */
export function deleteClaim(id: string): Command {
  return { label: 'Delete claim', run: (changes) => changes.remove('claims', [id]) };
}
