import { useSignal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import type { Offsets } from '@/lib/graph/arrange';
import type { CaptureScene } from '@/lib/graph/capture-scene';
import type { Point } from '@/lib/graph/scene';
import type { Placement } from '@/lib/model/placement';
import { moveNodes, rememberPlacements, tidyNodes } from '@/lib/store/commands/placements';
import { placementsOf } from '@/lib/store/queries/placements';
import { perform } from '../library/perform';
import { useQuery } from '../library/use-query';
import type { Drawing } from './canvas/GraphCanvas';
import { layOutInWorker } from './layout-client';

interface Wanted {
  scene: CaptureScene;
  /** A new one starts the groups' arrangement again. */
  view: Drawing['view'];
  /** Places chosen among only some of the captures are not worth keeping. */
  isFiltered: boolean;
  aspect(): number;
}

interface Drawn {
  drawing?: Drawing;
  move(id: string, position: Point): Promise<void>;
  tidy(): Promise<void>;
}

function asPlacements({ subjects }: CaptureScene, offsets: Iterable<[string, Point]>): Placement[] {
  return [...offsets].flatMap(([id, offset]) => {
    const subject = subjects.get(id);
    return subject ? { ...subject, ...offset } : [];
  });
}

/** Lays a scene out around the places that are kept. A capture's is kept once it is drawn, a group's after a drag. */
export function useDrawing({ scene, view, isFiltered, aspect }: Wanted): Drawn {
  const drawn = useSignal<(Drawing & { scene: CaptureScene; offsets: Offsets }) | undefined>(undefined);
  const unsaved: Offsets = useMemo(() => new Map(), [view]);
  const read = useQuery(
    async () => ({ scene, view, unsaved, isFiltered, placements: await placementsOf([...scene.subjects.values()]) }),
    [scene, view],
  );

  useEffect(() => {
    if (!read) return;
    const { scene, view, unsaved, isFiltered, placements } = read;
    const saved: Offsets = new Map(placements.map(({ id, x, y }) => [id, { x, y }]));
    const kept = new Map([...unsaved, ...saved]);
    let isLatest = true;
    void layOutInWorker({ scene, kept, anchorId: view.fitId, aspect: aspect() }).then(async (layout) => {
      if (!isLatest) return;
      drawn.value = { scene, view, ...layout };
      const fresh = asPlacements(scene, layout.offsets).filter(({ id }) => !kept.has(id));
      const isLasting = ({ captureId }: Placement): boolean => !!captureId && !isFiltered;
      for (const { id, x, y } of fresh.filter((each) => !isLasting(each))) unsaved.set(id, { x, y });
      if (fresh.some(isLasting)) await perform(rememberPlacements(fresh.filter(isLasting)));
    });
    return () => {
      isLatest = false;
    };
  }, [read]);

  return {
    drawing: drawn.value,
    async move(id, position) {
      if (!drawn.value) return;
      const { scene, offsets, positions } = drawn.value;
      const [offset, was] = [offsets.get(id), positions.get(id)];
      if (!offset || !was) return;
      const moved = { x: Math.round(offset.x + position.x - was.x), y: Math.round(offset.y + position.y - was.y) };
      const layout = await layOutInWorker({
        scene,
        kept: new Map(offsets).set(id, moved),
        anchorId: id,
        aspect: aspect(),
      });
      drawn.value = { ...drawn.value, scene, ...layout };
      const hasMoved = ({ id, x, y }: Placement): boolean => x !== offsets.get(id)?.x || y !== offsets.get(id)?.y;
      await perform(moveNodes(asPlacements(scene, layout.offsets).filter((each) => !each.captureId || hasMoved(each))));
    },
    async tidy() {
      const { offsets } = await layOutInWorker({ scene, kept: new Map(), aspect: aspect() });
      await perform(tidyNodes(asPlacements(scene, offsets)), 'Graph tidied');
    },
  };
}
