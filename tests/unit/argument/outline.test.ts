import { describe, expect, test } from 'vitest';
import { moveToSection } from '@/lib/argument/board/node-edits';
import { outlineOf, pointsUnder } from '@/lib/argument/board/outline';
import { moveClaim, moveHeading } from '@/lib/argument/board/outline-edits';
import { filePoint, unfilePoint } from '@/lib/argument/board/point-edits';
import { captureJson, openBoard } from '../../support/board';

function boardWith(claimIds, captureIds = []) {
  const board = openBoard({ captures: captureIds.map((id) => captureJson(id)) });
  for (const id of claimIds) board.add(id, 'claim', { text: `Claim ${id}` });
  const outline = () => outlineOf(board.scene().plan);
  const change = (make) => board.own.apply(make(outline()));
  return {
    ...board,
    outline,
    numbers: () => [...outline().claims.values()].map(({ number, card }) => `${number} ${card.id}`),
    points: (id) => pointsUnder(outline().claims.get(id)).map(({ role, card }) => `${role} ${card.id}`),
    move: (id, { parent, heading, index = 0 }) =>
      change((now) =>
        moveClaim(now, now.claims.get(id), { parent: now.claims.get(parent), heading: board.card(heading), index }),
      ),
    file(id, claimId, relation, index, fromId = undefined) {
      change((now) => {
        const from = fromId && pointsUnder(now.claims.get(fromId)).find(({ card }) => card.id === id);
        return filePoint(now, board.card(id), { claim: now.claims.get(claimId), relation, index }, from);
      });
    },
    change,
  };
}

describe('claims', () => {
  test('stand in the order that they were moved to, and a new one comes last', () => {
    const board = boardWith(['a', 'b', 'c']);
    board.move('c', { index: 0 });
    board.move('a', { index: 2 });
    board.add('d', 'claim', { text: 'Later' });
    expect(board.numbers()).toEqual(['1 c', '2 b', '3 a', '4 d']);
  });

  test('keep their places when one is moved from another’s objections to its evidence', () => {
    const board = boardWith(['a', 'b', 'c', 'd']);
    for (const id of ['b', 'd']) board.connect(id, 'rebuts', 'a');
    board.connect('d', 'supports', 'c');
    for (const id of ['b', 'd']) board.file(id, 'a', 'supports', 9, 'a');
    expect(board.numbers()).toEqual(['1 a', '2 b', '3 c', '3.1 d']);
    expect(board.points('a')).toEqual(['supports b', 'supports d']);
  });

  test('keep their order after any number of moves into one gap', () => {
    const board = boardWith(['a', 'b', 'c', 'd']);
    const expected = ['a', 'b', 'c', 'd'];
    for (let turn = 0; turn < 120; turn += 1) {
      const id = expected.pop();
      expected.splice(1, 0, id);
      board.move(id, { index: 1 });
      expect([...board.outline().claims.keys()]).toEqual(expected);
    }
  });

  test('are sub-claims of the claim that they support, and a circle hides none', () => {
    const board = boardWith(['a', 'b', 'c']);
    board.connect('c', 'supports', 'a');
    board.connect('a', 'supports', 'c');
    expect(board.numbers()).toEqual(['1 a', '1.1 c', '2 b']);
    expect(board.points('c')).toEqual(['supports a']);
    expect(() => board.move('a', { parent: 'c' })).toThrow('under itself');
  });

  test('that support two claims go where they are put, and the other link stays', () => {
    const board = boardWith(['a', 'b', 'c', 'd']);
    board.connect('d', 'supports', 'a');
    board.connect('d', 'supports', 'b');
    board.move('d', { parent: 'c' });
    expect(board.numbers()).toEqual(['1 a', '2 b', '3 c', '3.1 d']);
    board.move('d', { index: 0 });
    expect(board.numbers()).toEqual(['1 d', '2 a', '3 b', '4 c']);
    expect([board.points('a'), board.points('b'), board.points('c')]).toEqual([[], ['supports d'], []]);
  });

  test('stand under the section that they lie in, on the board as in the outline', () => {
    const board = boardWith(['a', 'b', 'c']);
    board.add('first', 'section', { text: 'First' });
    board.add('second', 'section', { text: 'Second' });
    board.edit((scene) => moveToSection(scene, [board.card('a')], scene.placed.get('first')));
    board.move('b', { heading: 'second' });
    board.change((now) => moveHeading(now, board.card('second'), 0));
    expect(board.card('b').node.sectionId).toBe('second');
    expect(board.outline().parts.map(({ heading }) => heading?.text)).toEqual([undefined, 'Second', 'First']);
    expect(board.numbers()).toEqual(['1 c', '2 b', '3 a']);
    board.move('a', { index: 0 });
    expect(board.numbers()).toEqual(['1 a', '2 c', '3 b']);
  });

  test('have no number while they are empty', () => {
    const board = boardWith([]);
    board.useTemplate('Toulmin');
    board.add('a', 'claim', { text: 'Naps help' });
    expect([...board.outline().claims.values()].map(({ number }) => number)).toEqual([undefined, '1']);
  });
});

describe('evidence', () => {
  test('is filed from the tray, reordered, refiled with its warrant, and taken out', () => {
    const board = boardWith(['a', 'b'], ['x', 'y', 'z']);
    board.file('x', 'a', 'supports', 0);
    board.file('y', 'a', 'supports', 0);
    board.add('why', 'warrant', { text: 'Because' }, { fromId: 'x', toId: 'a' });
    expect(board.points('a')).toEqual(['supports y', 'supports x', 'warrant why']);
    board.file('y', 'a', 'supports', 1, 'a');
    expect(board.points('a')).toEqual(['supports x', 'warrant why', 'supports y']);
    board.file('x', 'b', 'rebuts', 0, 'a');
    expect([board.points('a'), board.points('b')]).toEqual([['supports y'], ['rebuts x', 'warrant why']]);
    board.change((now) => unfilePoint(now.claims.get('a').sides.supports[0]));
    expect(board.outline().unfiled.map(({ id }) => id)).toEqual(['y', 'z']);
  });

  test('answers an objection although it also supports the claim', () => {
    const board = boardWith(['a'], ['x', 'y']);
    board.connect('x', 'supports', 'a');
    board.connect('y', 'rebuts', 'a');
    board.connect('x', 'contradicts', 'y');
    expect(board.points('a')).toEqual(['supports x', 'rebuts y', 'answer x']);
  });

  test('that fills Toulmin’s empty places is the claim’s', () => {
    const board = boardWith([], ['x', 'y', 'z']);
    board.useTemplate('Toulmin');
    const labelled = (label) => [...board.own.document.boardNodes.values()].find((node) => node.label === label).id;
    const claimId = board.withRole('toulmin');
    const warrantId = [...board.own.document.boardNodes.values()].find(({ kind }) => kind === 'warrant').id;
    board.write(warrantId, { text: 'Because' });
    board.connect('x', 'supports', labelled('Grounds'));
    board.connect(labelled('Rebuttal'), 'rebuts', 'y');
    board.connect('z', 'supports', labelled('Backing'));
    expect(board.points(claimId)).toEqual(['supports x', `warrant ${warrantId}`, 'backing z', 'rebuts y']);
    expect(board.contents().bearings.map(({ captureId, relation }) => [captureId, relation])).toEqual([
      ['x', 'supports'],
      ['y', 'rebuts'],
    ]);
    expect(board.outline().unfiled).toEqual([]);
  });
});
