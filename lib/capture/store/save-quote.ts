import { ensureBearing, findBearing, followWeight, type SideTaken } from '@/lib/argument/store/claims';
import { isByModel } from '@/lib/documents/kinds';
import type { Capture, Quote, Wording } from '@/lib/model/capture';
import { type Claim, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { filedUnder, type Place } from '@/lib/model/filing';
import { locatorFields } from '@/lib/model/locator-fields';
import { pageKey } from '@/lib/model/page-key';
import type { Source } from '@/lib/model/source';
import type { Weight } from '@/lib/model/weight';
import { versionOf } from '@/lib/sources/identity';
import { publisherUrl } from '@/lib/sources/store/confirmed-proxies';
import { ensureSource } from '@/lib/sources/store/sources';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { requireActiveFiling } from '@/lib/store/queries/filing';

export interface QuoteToSave {
  id: string;
  createdAt: string;
  quote: Quote;
  weight: Weight;
  /** A region has no words, and so is never the same as an earlier capture. */
  kind?: 'quote' | 'region';
  /** Leaves a passage alone if the library has it anywhere. */
  onlyIfNew?: boolean;
  /** Where it is known. The quote's metadata then says only where it stood, and changes no record. */
  sourceId?: string;
  /** In place of the active claim. */
  claimId?: string;
}

export interface SavedQuote extends Place {
  outcome: 'saved' | 'reweighted' | 'attached' | 'unchanged' | 'refused';
  capture: Capture;
  /** The active claim, on which the capture now bears. */
  claim?: Claim;
  /** What a new weight did under its claims, while none was active. */
  sides?: SideTaken[];
}

/** The same words at another place in the work are another passage. */
function isSamePassage(capture: Capture, { text, anchor, locator }: Quote): boolean {
  // A corrected quote is still the passage that its anchor names.
  const hasItsWords =
    capture.text === text || (!!capture.correction && !!anchor && capture.anchor?.exact === anchor.exact);
  if (capture.kind !== 'quote' || !hasItsWords) return false;
  if (!capture.anchor || !anchor) return true;
  const { prefix, suffix, position } = capture.anchor;
  const hasSameContext = prefix === anchor.prefix && suffix === anchor.suffix;
  return (
    locatorFields(capture.locator).page === locatorFields(locator).page &&
    (hasSameContext || (!!position && position.start === anchor.position?.start))
  );
}

async function capturesOfPassage({ tables }: Changes, sourceId: string, quote: Quote): Promise<Capture[]> {
  const candidates = await Promise.all([
    tables.captures.where('[sourceId+text.length]').equals([sourceId, quote.text.length]).toArray(),
    tables.captures.where('correction.original.text.length').equals(quote.text.length).toArray(),
  ]);
  return candidates.flat().filter((capture) => capture.sourceId === sourceId && isSamePassage(capture, quote));
}

export async function wordingOf({ tables }: Changes, quote: Quote): Promise<Wording> {
  const { metadata, modelWritten, ...passage } = quote;
  const url = await publisherUrl(metadata.url, tables);
  return {
    ...passage,
    url: metadata.url,
    title: metadata.title,
    pageKey: pageKey(url),
    version: versionOf({ ...metadata, url }),
  };
}

/** Under another claim than the one that it was saved under, the press is about that claim alone. */
async function pressAgain(
  changes: Changes,
  duplicate: Capture,
  { weight, createdAt }: QuoteToSave,
  claim?: Claim,
): Promise<Pick<SavedQuote, 'outcome' | 'capture' | 'sides'>> {
  if (claim) {
    const [pair, relation] = [{ captureId: duplicate.id, claimId: claim.id }, RELATION_OF_WEIGHT[weight]];
    const earlier = await findBearing(changes, pair);
    await ensureBearing(changes, { ...pair, relation, createdAt });
    const keepsWeight =
      duplicate.weight === weight || (duplicate.weight !== 'neutral' && earlier?.createdAt !== duplicate.createdAt);
    if (keepsWeight && earlier?.relation !== relation) return { outcome: 'attached', capture: duplicate };
    if (keepsWeight) return { outcome: 'unchanged', capture: duplicate };
  }
  await changes.update('captures', [duplicate.id], { weight });
  // A press under a claim says nothing of the capture's other claims.
  const sides = claim ? [] : await followWeight(changes, new Map([[duplicate.id, duplicate.weight]]), weight);
  return {
    outcome: duplicate.weight === weight ? 'unchanged' : 'reweighted',
    capture: { ...duplicate, weight },
    sides,
  };
}

async function sourceOf(changes: Changes, { sourceId, quote: { metadata } }: QuoteToSave): Promise<Source | undefined> {
  if (sourceId) return changes.require('sources', sourceId);
  return metadata.url || metadata.fingerprint ? ensureSource(changes, metadata) : undefined;
}

async function save(changes: Changes, input: QuoteToSave): Promise<SavedQuote> {
  const { id, createdAt, quote, kind = 'quote', onlyIfNew } = input;
  const [{ theme, subtopic, ...activeFiling }, source] = await Promise.all([
    requireActiveFiling(changes.tables),
    sourceOf(changes, input),
  ]);
  // A highlight takes no side.
  const meant = input.claimId ? await changes.require('claims', input.claimId) : activeFiling.claim;
  const claim = input.weight === 'neutral' ? undefined : meant;
  const earlier = source && kind === 'quote' ? await capturesOfPassage(changes, source.id, quote) : [];
  if (onlyIfNew && earlier[0]) return { outcome: 'refused', capture: earlier[0], theme, subtopic };

  const duplicate = earlier.find(({ themeId }) => themeId === theme.id);
  // Saving a passage without a weight is no reason to take its weight away.
  const weight = duplicate && input.weight === 'neutral' ? duplicate.weight : input.weight;
  if (duplicate) {
    // The same words, selected again and borne out, settle a doubt about them.
    const doubt = duplicate.text === quote.text && !quote.doubt ? undefined : duplicate.doubt;
    if (doubt !== duplicate.doubt) await changes.update('captures', [duplicate.id], { doubt });
    return {
      ...(await pressAgain(changes, { ...duplicate, doubt }, { ...input, weight }, claim)),
      claim,
      theme,
      subtopic: await changes.require('subtopics', duplicate.subtopicId),
    };
  }

  const capture: Capture = {
    ...(await wordingOf(changes, quote)),
    ...filedUnder({ subtopic }),
    id,
    sourceId: source?.id,
    kind,
    weight,
    flagged: false,
    modelWritten: isByModel(quote),
    createdAt,
  };
  await changes.put('captures', capture);
  if (claim) {
    await ensureBearing(changes, { captureId: id, claimId: claim.id, relation: RELATION_OF_WEIGHT[weight], createdAt });
  }
  return { outcome: 'saved', capture, theme, subtopic, claim };
}

/** Files a quote under the active theme and subtopic. A passage that the theme already has only takes the weight. */
export function saveQuote(input: QuoteToSave): Command<SavedQuote> {
  return { label: 'Capture', run: (changes) => save(changes, input), captureIdOf: ({ capture }) => capture.id };
}
