import type { Capture, Quote, Wording } from '@/lib/model/capture';
import { isByModel } from '@/lib/model/chatbots';
import { type Claim, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import type { Place } from '@/lib/model/filing';
import { pageKey } from '@/lib/model/page-key';
import { versionOf } from '@/lib/model/sources/identity';
import type { Weight } from '@/lib/model/weight';
import type { Changes } from '../changes';
import type { Command } from '../commit';
import { requireDesk } from '../queries/filing';
import { publisherUrl } from '../queries/proxies';
import { ensureBearing, findBearing } from './claims';
import { ensureSource } from './sources';

export interface QuoteToSave {
  id: string;
  createdAt: string;
  quote: Quote;
  weight: Weight;
  /** A region has no words, and so is never the same as an earlier capture. */
  kind?: 'quote' | 'region';
  /** Leaves a passage alone if the library has it anywhere. */
  onlyIfNew?: boolean;
}

export interface SavedQuote extends Place {
  outcome: 'saved' | 'reweighted' | 'attached' | 'unchanged' | 'refused';
  capture: Capture;
  /** The active claim, on which the capture now bears. */
  claim?: Claim;
}

/** The same words at another place in the work are another passage. */
function isSamePassage(capture: Capture, { text, anchor, page }: Quote): boolean {
  // A corrected quote is still the passage that its anchor names.
  const hasItsWords =
    capture.text === text || (!!capture.correction && !!anchor && capture.anchor?.exact === anchor.exact);
  if (capture.kind !== 'quote' || !hasItsWords) return false;
  if (!capture.anchor || !anchor) return true;
  const { prefix, suffix, position } = capture.anchor;
  const hasSameContext = prefix === anchor.prefix && suffix === anchor.suffix;
  return capture.page === page && (hasSameContext || (!!position && position.start === anchor.position?.start));
}

async function capturesOfPassage({ tables }: Changes, sourceId: string, quote: Quote): Promise<Capture[]> {
  const candidates = await Promise.all([
    tables.captures.where('[sourceId+text.length]').equals([sourceId, quote.text.length]).toArray(),
    tables.captures.where('correction.original.text.length').equals(quote.text.length).toArray(),
  ]);
  return candidates.flat().filter((capture) => capture.sourceId === sourceId && isSamePassage(capture, quote));
}

export async function wordingOf({ tables }: Changes, quote: Quote): Promise<Wording> {
  const { sighting, modelWritten, ...passage } = quote;
  const url = await publisherUrl(sighting.url, tables);
  return {
    ...passage,
    url: sighting.url,
    title: sighting.title,
    pageKey: pageKey(url),
    version: versionOf({ ...sighting, url }),
  };
}

export function filedUnder({
  subtopic,
}: Pick<Place, 'subtopic'>): Pick<Capture, 'sessionId' | 'themeId' | 'subtopicId'> {
  return { sessionId: subtopic.sessionId, themeId: subtopic.themeId, subtopicId: subtopic.id };
}

/** Under another claim than the one that it was saved under, the press is about that claim alone. */
async function pressAgain(
  changes: Changes,
  twin: Capture,
  { weight, createdAt }: QuoteToSave,
  claim?: Claim,
): Promise<Pick<SavedQuote, 'outcome' | 'capture'>> {
  if (claim) {
    const [pair, relation] = [{ captureId: twin.id, claimId: claim.id }, RELATION_OF_WEIGHT[weight]];
    const earlier = await findBearing(changes, pair);
    await ensureBearing(changes, { ...pair, relation, createdAt });
    const keepsWeight = twin.weight === weight || (twin.weight !== 'neutral' && earlier?.createdAt !== twin.createdAt);
    if (keepsWeight && earlier?.relation !== relation) return { outcome: 'attached', capture: twin };
    if (keepsWeight) return { outcome: 'unchanged', capture: twin };
  }
  await changes.update('captures', [twin.id], { weight });
  return { outcome: twin.weight === weight ? 'unchanged' : 'reweighted', capture: { ...twin, weight } };
}

async function save(changes: Changes, input: QuoteToSave): Promise<SavedQuote> {
  const { id, createdAt, quote, kind = 'quote', onlyIfNew } = input;
  const { theme, subtopic, ...desk } = await requireDesk(changes.tables);
  // A capture that is not rated yet takes no side.
  const claim = input.weight === 'neutral' ? undefined : desk.claim;
  const { sighting } = quote;
  const source = sighting.url || sighting.fingerprint ? await ensureSource(changes, sighting) : undefined;
  const earlier = source && kind === 'quote' ? await capturesOfPassage(changes, source.id, quote) : [];
  if (onlyIfNew && earlier[0]) return { outcome: 'refused', capture: earlier[0], theme, subtopic };

  const twin = earlier.find(({ themeId }) => themeId === theme.id);
  // Saving a passage without a weight is no reason to take its weight away.
  const weight = twin && input.weight === 'neutral' ? twin.weight : input.weight;
  if (twin) {
    // The same words, selected again and borne out, settle a doubt about them.
    const doubt = twin.text === quote.text && !quote.doubt ? undefined : twin.doubt;
    if (doubt !== twin.doubt) await changes.update('captures', [twin.id], { doubt });
    return {
      ...(await pressAgain(changes, { ...twin, doubt }, { ...input, weight }, claim)),
      claim,
      theme,
      subtopic: await changes.require('subtopics', twin.subtopicId),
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
