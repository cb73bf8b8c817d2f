import type { Point } from '../point';
import { type Bounds, boundsOverlap, freeOffset, inRows, type ShapeCost, shifted, union } from './boxes';
import { forceClusters } from './clusters';
import type { SceneEdge } from './scene';

/** One of the things in a group. Its box is measured from its own origin. */
export interface Member {
  id: string;
  box: Bounds;
}

export type Offsets = Map<string, Point>;

export interface Spacing {
  gap: number;
  shape: ShapeCost;
}

const ORIGIN = { x: 0, y: 0 };
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const boxesAt = (members: Member[], offsets: Offsets): Bounds[] =>
  members.map(({ id, box }) => shifted(box, offsets.get(id) ?? ORIGIN));

/** Each member gets its wanted offset, unless an earlier one is there: then it gets the nearest that is free. */
export function settle(members: Member[], wanted: Offsets, gap: number): Offsets {
  const taken: Bounds[] = [];
  return new Map(
    members.map(({ id, box }) => {
      const near = wanted.get(id) ?? ORIGIN;
      const isFree = !taken.some((other) => boundsOverlap(shifted(box, near), other));
      const offset = isFree ? near : freeOffset(box, taken, gap, near, (free) => distance(free, near));
      taken.push(shifted(box, offset));
      return [id, offset];
    }),
  );
}

/** Connected members form clusters, which are set out in rows with the others. */
export function arrangeAfresh(members: Member[], edges: SceneEdge[], { gap, shape }: Spacing): Offsets {
  const clusters = forceClusters(edges).sort((a, b) => b.size - a.size);
  const blocks = [
    ...clusters.map((cluster) => ({ held: members.filter(({ id }) => cluster.has(id)), cluster })),
    ...members
      .filter(({ id }) => !clusters.some((cluster) => cluster.has(id)))
      .map((member) => ({ held: [member], cluster: new Map() })),
  ].map(({ held, cluster }) => ({ held, offsets: settle(held, cluster, gap) }));
  const corners = inRows(
    blocks.map(({ held, offsets }) => union(boxesAt(held, offsets))),
    gap,
    shape,
  );
  return new Map(
    blocks.flatMap(({ offsets }, index) => {
      const corner = corners[index] ?? ORIGIN;
      return [...offsets].map(([id, { x, y }]): [string, Point] => [id, { x: x + corner.x, y: y + corner.y }]);
    }),
  );
}

/** Finds room for each newcomer where the group has to grow least, and moves nothing that is there. */
export function addNewcomers(placed: Member[], offsets: Offsets, newcomers: Member[], spacing: Spacing): Offsets {
  const taken = boxesAt(placed, offsets);
  return new Map(
    newcomers.map(({ id, box }) => {
      const whole = union(taken);
      const near = { x: whole.left - box.left, y: whole.top - box.top };
      const offset = freeOffset(box, taken, spacing.gap, near, (free) => {
        const { left, top, right, bottom } = union([whole, shifted(box, free)]);
        // Growing up or to the left would move the group's title.
        const backwards = whole.left - left + (whole.top - top);
        return spacing.shape(right - left, bottom - top) + backwards + distance(free, near) / 100;
      });
      taken.push(shifted(box, offset));
      return [id, offset];
    }),
  );
}
