import { groupBy } from '@/lib/model/group-by';
import type { Link } from './plan';

/** Visits all that a start leads to and `seen` lacks, and lists each after those that it leads to. */
function walk(start: string, next: (id: string) => string[], seen: Set<string>): string[] {
  const finished: string[] = [];
  const path: { id: string; waiting: string[] }[] = [];
  const enter = (id: string): void => {
    if (!seen.has(id)) path.push({ id, waiting: next(id) });
    seen.add(id);
  };
  enter(start);
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const id = top.waiting.pop();
    if (id !== undefined) enter(id);
    else {
      finished.push(top.id);
      path.pop();
    }
  }
  return finished;
}

/** The groups in which each leads to every other (Kosaraju's algorithm). */
export function circlesIn(links: Pick<Link, 'fromId' | 'toId'>[]): string[][] {
  const [from, to] = [groupBy(links, ({ fromId }) => fromId), groupBy(links, ({ toId }) => toId)];
  const [seenForwards, seenBackwards] = [new Set<string>(), new Set<string>()];
  return [...from.keys()]
    .flatMap((start) => walk(start, (id) => from.get(id)?.map(({ toId }) => toId) ?? [], seenForwards))
    .reverse()
    .map((start) => walk(start, (id) => to.get(id)?.map(({ fromId }) => fromId) ?? [], seenBackwards))
    .filter((group) => group.length > 1);
}
