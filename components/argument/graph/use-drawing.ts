import { useSignal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import type { Offsets } from '@/lib/argument/graph/arrange';
import type { CaptureScene } from '@/lib/argument/graph/capture-scene';
import { layOutInWorker } from '@/lib/argument/jobs/layout-client';
import type { Point } from '@/lib/argument/point';
import { placementsOf, placeNodes, rememberPlacements, tidyNodes } from '@/lib/argument/store/placements';
import type { Placement } from '@/lib/model/placement';
import type { DrawnGraph } from '../canvas/GraphCanvas';

interface Wanted {
  scene: CaptureScene;
  /** A new one starts the groups' arrangement again. */
  view: DrawnGraph['view'];
  /** Places chosen among only some of the captures are not worth keeping. */
  isFiltered: boolean;
  aspect(): number;
}

interface Drawn {
  drawing?: DrawnGraph;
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
  const drawn = useSignal<(DrawnGraph & { scene: CaptureScene; offsets: Offsets }) | undefined>(undefined);
  const unsaved: Offsets = useMemo(() => new Map(), [view]);
  const read = useQuery(
    async () => ({ scene, view, unsaved, isFiltered, placements: await placementsOf([...scene.subjects.values()]) }),
    [scene, view],
  );

  useEffect(() => {
    if (!read) return;
    const { scene, view, unsaved, isFiltered, placements } = read;
    const known: Offsets = new Map([...unsaved, ...placements.map(({ id, x, y }) => [id, { x, y }] as const)]);
    const kept: Offsets = new Map();
    for (const [id, subject] of scene.subjects) if (known.has(subject.id)) kept.set(id, known.get(subject.id) as Point);
    let isLatest = true;
    void layOutInWorker({ scene, kept, anchorId: view.fitId, aspect: aspect() }).then(async (layout) => {
      if (!isLatest) return;
      drawn.value = { scene, view, ...layout };
      const proposedIds = new Set(scene.nodes.flatMap(({ id, offset }) => (offset ? id : [])));
      const fresh = asPlacements(
        scene,
        [...layout.offsets].filter(([id]) => !kept.has(id) && !proposedIds.has(id)),
      );
      const isLasting = ({ captureId }: Placement): boolean => !!captureId && !isFiltered && !scene.keepsOnlyMoves;
      for (const { id, x, y } of fresh.filter((each) => !isLasting(each))) unsaved.set(id, { x, y });
      if (fresh.some(isLasting)) await perform(rememberPlacements(fresh.filter(isLasting)));
    });
    return () => {
      isLatest = false;
    };
  }, [read]);

  return {
    drawing: drawn.value,
    async move(nodeId, position) {
      if (!drawn.value) return;
      const { scene, offsets, positions } = drawn.value;
      const node = scene.nodes.find((each) => each.id === nodeId);
      const id = (node?.kind === 'claim' && node.parent) || nodeId;
      const [offset, was] = [offsets.get(id), positions.get(nodeId)];
      if (!offset || !was) return;
      const moved = { x: Math.round(offset.x + position.x - was.x), y: Math.round(offset.y + position.y - was.y) };
      const layout = await layOutInWorker({
        scene,
        kept: new Map(offsets).set(id, moved),
        anchorId: id,
        aspect: aspect(),
      });
      drawn.value = { ...drawn.value, scene, ...layout };
      // The groups are all kept, so that they stay as they stand to the one that was moved.
      const groupIds = new Set(scene.nodes.flatMap((each) => (each.kind === 'item' || each.offset ? [] : each.id)));
      const changed = [...layout.offsets].filter(
        ([each, { x, y }]) => groupIds.has(each) || x !== offsets.get(each)?.x || y !== offsets.get(each)?.y,
      );
      await perform(placeNodes(asPlacements(scene, changed)));
    },
    async tidy() {
      const { offsets } = await layOutInWorker({ scene, kept: new Map(), aspect: aspect() });
      await perform(tidyNodes(asPlacements(scene, offsets), scene), 'Graph tidied');
    },
  };
}
