import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsOverlap, union } from '@/lib/argument/graph/boxes';
import { captureScene } from '@/lib/argument/graph/capture-scene';
import { decideOpen, groupCaptures } from '@/lib/argument/graph/groups';
import { layOut } from '@/lib/argument/graph/layout';

const FILING = {
  themes: [0, 1].map((index) => ({ id: `theme${index}`, name: 'Theme' })),
  subtopics: [0, 1, 2, 3].map((index) => ({ id: `sub${index}`, themeId: `theme${index % 2}`, name: 'Subtopic' })),
};

/** `places` has each capture's subtopic, and `links` pairs of their indexes. */
function sceneOf(places, links = [], budget = Infinity) {
  const captures = places.map((place, index) => ({
    id: `cap${index}`,
    subtopicId: `sub${place}`,
    text: 'Words',
    weight: 'green',
    createdAt: new Date(index * 1000).toISOString(),
  }));
  const connections = links.map(([from, to], index) => ({
    id: `conn${index}`,
    fromId: `cap${from}`,
    toId: `cap${to}`,
    relationship: 'supports',
  }));
  const themes = groupCaptures(FILING, captures);
  return captureScene(themes, connections, decideOpen(themes, new Map(), budget));
}

function expectNoOverlap({ nodes }, { positions }) {
  const boxOf = ({ id, kind }) => {
    const { x, y } = positions.get(id);
    if (kind === 'open') return union(nodes.filter(({ parent }) => parent === id).map(boxOf));
    return { left: x - 64, right: x + 64, top: y - 10, bottom: y + 55 };
  };
  const boxes = nodes.map((node) => ({ parent: node.parent, ...boxOf(node) }));
  const meeting = boxes.filter((box) =>
    boxes.some((other) => other !== box && other.parent === box.parent && boundsOverlap(box, other)),
  );
  expect(meeting).toEqual([]);
}

const places = fc.array(fc.nat(3), { minLength: 1, maxLength: 40, size: 'max' });
const links = fc.array(fc.tuple(fc.nat(39), fc.nat(39)), { maxLength: 40, size: 'max' });
const RUNS = { seed: 4, numRuns: 40 };

test('nothing overlaps, and a new capture moves no other within its group', () => {
  fc.assert(
    fc.property(places, links, fc.nat(3), (places, links, place) => {
      const [before, after] = [sceneOf(places, links), sceneOf([...places, place], links)];
      const first = layOut({ scene: before, kept: new Map(), aspect: 1.5 });
      const second = layOut({ scene: after, kept: first.offsets, aspect: 1.5 });
      expectNoOverlap(before, first);
      expectNoOverlap(after, second);
      for (const index of places.keys())
        expect(second.offsets.get(`cap${index}`)).toEqual(first.offsets.get(`cap${index}`));
    }),
    RUNS,
  );
});

test('a dragged node stays where it was dropped, the rest give way, and the next layout changes nothing', () => {
  const point = fc.record({ x: fc.integer({ min: -900, max: 900 }), y: fc.integer({ min: -900, max: 900 }) });
  fc.assert(
    fc.property(places, point, (places, by) => {
      const scene = sceneOf(places);
      const { offsets, positions } = layOut({ scene, kept: new Map(), aspect: 1 });
      const plus = ({ x, y }) => ({ x: x + by.x, y: y + by.y });
      const dropped = layOut({
        scene,
        kept: offsets.set('cap0', plus(offsets.get('cap0'))),
        anchorId: 'cap0',
        aspect: 1,
      });
      expect(dropped.positions.get('cap0')).toEqual(plus(positions.get('cap0')));
      expectNoOverlap(scene, dropped);
      expect(layOut({ scene, kept: dropped.offsets, aspect: 2 }).positions).toEqual(dropped.positions);
    }),
    RUNS,
  );
});

test.each([1, 4])('10,000 captures in %i subtopics make a few nodes that count them all', (subtopics) => {
  const { nodes, edges } = sceneOf(
    Array.from({ length: 10_000 }, (_, index) => index % subtopics),
    [
      [0, 9999],
      [9999, 0],
    ],
    200,
  );
  expect(nodes.length).toBeLessThan(10);
  expect(nodes.reduce((sum, { count = 0 }) => sum + count, 0)).toBe(10_000);
  expect(edges).toMatchObject([{ bundled: 2 }]);
});
