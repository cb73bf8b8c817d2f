import type { Anchor } from '@/lib/model/anchor';
import { type PageReading, type WordsInTurn, withIds } from '@/lib/model/critique/reading';
import { groupBy } from '@/lib/model/group-by';
import { describeRange, locateAll } from '../web/page/anchoring/anchor';
import { readMetadata } from '../web/page/metadata/describe-page';
import { kindHere } from './kinds';

/** No site's marker of streaming is trusted alone: an answer must also stay as it is for so long. */
const SETTLE_MS = 600;

function readNow() {
  const { turns, ...rest } = kindHere().wholeText();
  return { ...rest, turns: withIds(turns.filter(({ text }) => text)) };
}

export async function readPage(): Promise<PageReading> {
  const [earlier, { growth }] = [readNow(), kindHere()];
  if (growth) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const { turns, ...rest } = growth ? readNow() : earlier;
  const isGrowing = (id: string): boolean => id === turns.at(-1)?.id && !earlier.turns.some((turn) => turn.id === id);
  const settled = turns.filter(({ id, role }) => role === 'user' || !isGrowing(id));
  return {
    ...rest,
    isStreaming: rest.isStreaming || settled.length < turns.length,
    metadata: { ...readMetadata(document), url: location.href, title: document.title },
    turns: settled.map(({ elements: _, ...turn }) => turn),
  };
}

/** The way back from a reading to the page. Words are sought in their own turn only, and null where it lacks them. */
export async function placeWords(wanted: WordsInTurn[]): Promise<(Anchor | null)[]> {
  const { turns } = readNow();
  const anchors = new Map<WordsInTurn, Anchor>();
  for (const [turnId, inTurn] of groupBy(wanted, (each) => each.turnId)) {
    // A page with a clock on it is another turn at every reading.
    const turn = turns.find(({ id, role }) => id === turnId || role === 'page');
    for (const element of turn?.elements ?? []) {
      const locations = await locateAll(
        element,
        inTurn.map(({ words }) => ({ exact: words })),
      );
      for (const [index, each] of inTurn.entries()) {
        const location = locations[index];
        if (location && location.state !== 'missing' && !anchors.has(each))
          anchors.set(each, describeRange(document.body, location.range));
      }
    }
  }
  return wanted.map((each) => anchors.get(each) ?? null);
}
