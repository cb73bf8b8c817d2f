import { describeRange, locateAll } from '@/lib/documents/web/page/anchoring/anchor';
import { readMetadata } from '@/lib/documents/web/page/metadata/describe-page';
import type { Anchor } from '@/lib/model/anchor';
import { type PageReading, type WordsInTurn, withIds } from '@/lib/model/critique/reading';
import { groupBy } from '@/lib/model/group-by';
import { chatHere, siteHere } from './chat-sites';
import { elementText } from './element-text';
import { type ReadTurns, readChat } from './read-chat';

const FURNITURE =
  'nav, [role=navigation], [role=banner], [role=contentinfo], body > header, body > footer, body > aside';

/** No site's marker of streaming is trusted alone: an answer must also stay as it is for so long. */
const SETTLE_MS = 600;

/** It takes too much sooner than too little, since an extractor of articles loses answers without a word. */
function readAnyPage(): ReadTurns {
  const [main, another] = [...document.querySelectorAll('main, [role=main]')].filter((each) => each.checkVisibility());
  const root = main && !another && elementText(main) ? main : document.body;
  const turns = root ? [{ role: 'page' as const, elements: [root], text: elementText(root, FURNITURE) }] : [];
  return { chatbot: siteHere()?.name, turns };
}

function readNow() {
  const chat = chatHere();
  const { turns, ...rest } = chat ? readChat(chat.site, chat.layout) : readAnyPage();
  return { ...rest, turns: withIds(turns.filter(({ text }) => text)) };
}

export async function readPage(): Promise<PageReading> {
  const earlier = readNow();
  if (earlier.chatbot) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const { turns, ...rest } = earlier.chatbot ? readNow() : earlier;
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
