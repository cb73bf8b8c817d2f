/** One from each list, then the second from each, and so on. */
export function inTurns<Item>(lists: Item[][]): Item[] {
  const turns = lists.flatMap((list) => list.map((item, turn) => ({ item, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}
