import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineOf } from '@/lib/argument/board/outline';
import { argumentScene, decideOpenClaims, groupIdOf, shownArgument } from '@/lib/argument/graph/argument-scene';
import { layOut } from '@/lib/argument/graph/layout';
import { captureJson, openBoard } from '../../support/board';

/** A claim's evidence is listed by its relations. */
function boardOf(claims, unfiled = []) {
  const idsOf = ([id, relations]) => relations.map((_, index) => `${id}${index}`);
  const entries = Object.entries(claims);
  return openBoard({
    captures: [...entries.flatMap(idsOf), ...unfiled].map((id) => captureJson(id)),
    claims: entries.map(([id, relations]) => ({
      id,
      text: `Claim ${id}`,
      evidence: relations.map((relation, index) => ({ capture_id: `${id}${index}`, relation })),
    })),
  });
}

function sceneOf(board, { room = 1e9, onlyIds = undefined, isNarrow = false } = {}) {
  const argument = shownArgument(outlineOf(board.scene().plan), onlyIds);
  return argumentScene(argument, [], decideOpenClaims(argument, new Map(), room), isNarrow);
}

const edgesOf = ({ edges }) => edges.map(({ source, label, target }) => `${source} ${label} ${target}`).sort();
const ofKind = ({ nodes }, kind) => nodes.filter((node) => node.kind === kind);

test('claims are numbered and joined, and a capture that bears on two is drawn once', () => {
  const board = boardOf({ a: ['supports', 'rebuts'], b: ['qualifies'] }, ['loose']);
  board.connect('b', 'supports', 'a');
  board.connect('a0', 'rebuts', 'b');
  const scene = sceneOf(board);
  expect(ofKind(scene, 'claim').map(({ label }) => label)).toEqual(['1. Claim a', '1.1. Claim b']);
  expect(ofKind(scene, 'item').map(({ id }) => id)).toEqual(['a0', 'a1', 'b0', 'loose']);
  expect(edgesOf(scene)).toEqual(['a0 rebuts b', 'a0 supports a', 'a1 rebuts a', 'b sub-claim of a', 'b0 qualifies b']);
  expect(edgesOf(sceneOf(board, { onlyIds: new Set(['a1']) }))).toEqual(['a1 rebuts a', 'b sub-claim of a']);
});

test('in a small view evidence is bare shapes, and much of it is a ring', () => {
  const scene = sceneOf(boardOf({ a: ['supports', 'rebuts'], b: Array(30).fill('supports') }), { room: 1000 });
  expect(ofKind(scene, 'item')).toMatchObject([{ isBare: true }, { isBare: true }]);
  expect(ofKind(scene, 'closed')).toMatchObject([{ count: 30, label: '30 for', parent: groupIdOf('b') }]);
});

test('any amount of evidence stands around its claim, and none has to give way', () => {
  const counts = fc.integer({ min: 0, max: 30 });
  const property = fc.property(counts, counts, fc.boolean(), fc.boolean(), (left, right, isNarrow, isOpen) => {
    const board = boardOf({ a: [...Array(left).fill('supports'), ...Array(right).fill('rebuts')] });
    const scene = sceneOf(board, { isNarrow, room: isOpen ? 1e9 : 0 });
    const { offsets } = layOut({ scene, kept: new Map(), aspect: 1 });
    for (const { id, offset } of scene.nodes.filter((node) => node.offset)) expect(offsets.get(id)).toEqual(offset);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a capture stays where the user put it, and the evidence that would be there gives way', () => {
  const scene = sceneOf(boardOf({ a: ['supports', 'rebuts'] }));
  const chosen = ofKind(scene, 'item')[0].offset;
  const { offsets } = layOut({ scene, kept: new Map([['a1', chosen]]), aspect: 1 });
  expect(offsets.get('a1')).toEqual(chosen);
  expect(offsets.get('a0')).not.toEqual(chosen);
});

test('a deleted capture is not among the unfiled', () => {
  const board = boardOf({ a: ['supports'] }, ['kept', 'deleted']);
  board.push('CAPTURE_DELETED', { id: 'deleted' });
  expect(ofKind(sceneOf(board), 'item').map(({ id }) => id)).toEqual(['a0', 'kept']);
});
