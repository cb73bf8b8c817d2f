import { perform, performInBatches } from '@/components/library/perform';
import type { SideTaken } from '@/lib/argument/store/claims';
import { setWeight } from '@/lib/capture/store/captures';
import { claimWords } from '@/lib/model/claim';
import { WEIGHT_WORDS, type Weight } from '@/lib/model/weight';
import { counted, excerpt } from '@/lib/text/excerpt';

/** Such as "now rebuts 2 claims". All of `sides` are on the same one. */
function sideWords(adverb: string, sides: SideTaken[]): string[] {
  const [first] = sides;
  if (!first) return [];
  const claims = sides.length > 1 ? counted(sides.length, 'claim') : `“${excerpt(claimWords(first.claim), 50)}”`;
  return [first.relation ? `${adverb} ${first.relation} ${claims}` : `no longer bears on ${claims}`];
}

/** Where the weight shows by itself, `isQuiet` leaves it at that unless a claim is concerned. */
export async function changeWeight(id: string, weight: Weight, { isQuiet = false } = {}): Promise<void> {
  await perform(setWeight([id], weight), (sides) => {
    const turned = sides.filter(({ hasTurned }) => hasTurned);
    const stayed = sides.filter(({ hasTurned }) => !hasTurned);
    const effects = [...sideWords('now', turned), ...sideWords('still', stayed)].join(', and ');
    const done = `Changed to ${WEIGHT_WORDS[weight]}`;
    return effects ? `${done}. It ${effects}` : isQuiet ? undefined : done;
  });
}

export function changeWeights(ids: string[], weight: Weight): Promise<void> {
  return performInBatches(
    ids,
    (batch) => setWeight(batch, weight),
    (batches) => {
      const turned = new Set(batches.flat().flatMap(({ captureId, hasTurned }) => (hasTurned ? captureId : [])));
      const done = `Re-weighted ${counted(ids.length, 'capture')}`;
      const effect = weight === 'neutral' ? 'left a claim' : 'changed sides under a claim';
      return turned.size > 0 ? `${done}. ${turned.size.toLocaleString('en')} ${effect}` : done;
    },
  );
}
