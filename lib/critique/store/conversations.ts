import { addPassages, ensureFiled } from '@/lib/filing/store/passages';
import type { PageReading } from '@/lib/model/critique/reading';
import { groupBy } from '@/lib/model/group-by';
import type { PassageText } from '@/lib/model/passage';
import { ensureSource } from '@/lib/sources/store/sources';
import type { Command } from '@/lib/store/commit';
import { requireActiveFiling } from '@/lib/store/queries/filing';

const keyOf = ({ modelWritten, text }: Pick<PassageText, 'modelWritten' | 'text'>): string => `${modelWritten} ${text}`;

/** The turns that are not saved yet, each ordered among its saved neighbours, since a long chat is read in parts. */
function newTurns({ turns }: PageReading, saved: PassageText[]): PassageText[] {
  const unmatched = groupBy(
    saved.toSorted((a, b) => a.order - b.order),
    keyOf,
  );
  const read = turns.map(({ role, text }) => {
    const turn = { kind: 'turn' as const, locator: { kind: 'chat' as const }, text, modelWritten: role !== 'user' };
    return { turn, savedOrder: unmatched.get(keyOf(turn))?.shift()?.order };
  });
  const orders = saved.map(({ order }) => order);
  let previous = Math.max(-1, ...orders);
  const firstSaved = read.findIndex(({ savedOrder }) => savedOrder !== undefined);
  if (firstSaved > 0) {
    const next = read[firstSaved]?.savedOrder ?? 0;
    previous = Math.max(Math.min(...orders) - firstSaved - 1, ...orders.filter((order) => order < next));
  }
  return read.flatMap(({ turn, savedOrder }, index) => {
    const next = Math.min(...orders.filter((order) => order > previous));
    previous = savedOrder ?? previous + Math.min(1, (next - previous) / (read.length - index + 1));
    return savedOrder === undefined ? { ...turn, order: previous } : [];
  });
}

/** Keeps a chat in the active theme as a source whose turns are passages, and gives how many were new. */
export function saveConversation(reading: PageReading): Command<number> {
  return {
    label: 'Save conversation',
    async run(changes) {
      const { theme } = await requireActiveFiling(changes.tables);
      const source = await ensureSource(changes, { ...reading.metadata, kind: 'conversation' });
      await changes.update('sources', [source.id], { kind: 'conversation' });
      const filed = await ensureFiled(changes, source.id, theme.id);
      const saved = await changes.tables.passages.where({ filedSourceId: filed.id }).toArray();
      const added = newTurns(
        reading,
        saved.filter(({ kind }) => kind === 'turn'),
      );
      await addPassages(changes, filed.id, added);
      return added.length;
    },
  };
}
