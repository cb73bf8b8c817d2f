// The order of claims, headings and evidence. A row that was never moved stands where its age puts it, so a new one comes
// last, and a move writes one row: a number between its neighbours'.

export interface Ranked {
  id: string;
  createdAt: string;
  order?: number;
}

export const placeInOrder = ({ order, createdAt }: Ranked): number => order ?? Date.parse(createdAt);

export function ranked<Item extends Ranked>(items: Iterable<Item>): Item[] {
  return [...items]
    .map((item) => ({ item, rank: placeInOrder(item) }))
    .sort((a, b) => a.rank - b.rank || (a.item.id < b.item.id ? -1 : 1))
    .map(({ item }) => item);
}

/** By id, the `order` that puts a row at `index` among others. Where there is no room between two, all get a new one. */
export function ordersFor(id: string, index: number, others: Ranked[]): Map<string, number> {
  const [before, after] = [others[index - 1], others[index]].map((other) => other && placeInOrder(other));
  if (before === undefined) return new Map([[id, after === undefined ? 0 : after - 1]]);
  // Anything made from now on is at least a millisecond younger.
  const order = after === undefined ? before + 2 ** -4 : (before + after) / 2;
  if (before < order && order < (after ?? Infinity)) return new Map([[id, order]]);
  const ids = others.map((other) => other.id).toSpliced(index, 0, id);
  return new Map(ids.map((each, place) => [each, place]));
}
