import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tidy } from '@/lib/argument/board/layout';
import { removeLinks } from '@/lib/argument/board/link-edits';
import { moveNodes, putBack, removedCards, removeNodes, setCollapsed } from '@/lib/argument/board/node-edits';
import { captureJson, openBoard, overlapping } from '../../support/board';

test('whatever arrives, in any order and however often, no node moves, doubles or covers another', () => {
  const id = fc.nat(12).map((number) => `cap_${number}`);
  const event = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(id, fc.constantFrom('A', 'B', 'C'))
        .map(([name, theme]) => ['CAPTURE_PUSH', captureJson(name, { theme })]),
    },
    id.map((name) => ['CAPTURE_DELETED', { id: name }]),
    fc.tuple(id, id).map(([from_id, to_id]) => ['CONNECTION_PUSH', { from_id, to_id, relationship: 'extends' }]),
    fc
      .tuple(fc.nat(3), id)
      .map(([number, capture_id]) => [
        'CLAIM_PUSH',
        { id: `claim_${number}`, text: 'So.', evidence: [{ capture_id, relation: 'supports' }] },
      ]),
    fc.tuple(
      fc.constantFrom('CAPTURE_PUSH', 'CLAIM_PUSH', 'THEME_PUSH', 'SOURCE_PUSH', 'CONNECTION_PUSH', 'OTHER'),
      fc.jsonValue({ maxDepth: 2 }),
    ),
  );
  const holds = (events) => {
    const board = openBoard();
    board.useTemplate('Toulmin');
    for (const [name, data] of events) {
      const before = board.own.document.boardNodes;
      board.push(name, data);
      const once = board.own.document;
      board.push(name, data);
      expect(board.own.document).toBe(once);
      for (const [nodeId, node] of before) expect(once.boardNodes.get(nodeId)).toBe(node);
    }
    expect(overlapping(board.scene())).toEqual([]);
    board.edit(tidy);
    expect(overlapping(board.scene())).toEqual([]);
  };
  fc.assert(fc.property(fc.array(event, { minLength: 10, maxLength: 40 }), holds), { seed: 5, numRuns: 25 });
});

test('a deleted capture is stale until it is restored, and a removed one stays away until it is put back', () => {
  const captures = [captureJson('a'), captureJson('b')];
  const board = openBoard({ captures });
  board.edit((scene) => removeNodes(scene, ['b']));
  board.hydrate({ captures: [captures[1]] });
  expect(board.card('a')).toMatchObject({ stale: true, text: 'Words of a.' });
  expect(board.checks()).toEqual(['stale_evidence']);
  board.push('CAPTURE_PUSH', captureJson('a', { weight: 'red' }));
  board.push('CAPTURE_PUSH', captureJson('b', { weight: 'red' }));
  expect(board.card('a')).toMatchObject({ stale: false, capture: { weight: 'red' } });
  expect(board.scene().placed.has('b')).toBe(false);
  board.edit((scene) => putBack(scene, removedCards(scene)[0]));
  expect(board.scene().placed.get('b').section.card.text).toBe('Sleep');
});

test('a warrant dropped on a connector goes between its ends, and the relation stays one row', () => {
  const board = openBoard({ captures: [captureJson('a')] });
  board.add('claim', 'claim', { text: 'So.' });
  board.add('warrant', 'warrant');
  board.edit((scene) => moveNodes(scene, new Map([['claim', { x: -1000, y: 48 }]]), { dropped: true }));
  board.connect('claim', 'rebuts', 'a');
  board.connect('a', 'supports', 'claim');
  board.edit((scene) => moveNodes(scene, new Map([['warrant', { x: -500, y: 60 }]]), { dropped: true }));
  expect(board.scene().stretches.map(({ fromId, toId }) => `${fromId} ${toId}`)).toEqual([
    'a warrant',
    'warrant claim',
  ]);
  expect(board.contents().bearings).toMatchObject([{ captureId: 'a', claimId: 'claim', relation: 'supports' }]);
  board.edit(({ placed }) => setCollapsed([placed.get('a').section.card], true));
  expect(board.scene().stretches[0].fromId).toBe(board.contents().themes[0].id);
});

test('a connection drawn offline waits to be sent, and the library’s row then takes its place', () => {
  const captures = [captureJson('a'), captureJson('b')];
  const board = openBoard({ captures });
  board.add('claim', 'claim', { text: 'Mine.' });
  board.connect('a', 'extends', 'b');
  board.hydrate({ captures });
  expect([board.own.unsent.length, board.card('claim').text]).toEqual([1, 'Mine.']);
  board.push('CONNECTION_PUSH', { id: 'conn_1', from_id: 'a', to_id: 'b', relationship: 'extends' });
  expect([board.own.unsent, board.contents().connections.map(({ id }) => id)]).toEqual([[], ['conn_1']]);
  expect(() => board.edit(({ plan }) => removeLinks(plan.links))).toThrow('in ARGUS itself');
  expect(board.own.step('undo')).toContain('in ARGUS already');
});

test('the first session takes over a canvas that was begun without one', () => {
  const [scratch, board] = [openBoard({ session_id: 'session_scratch' }), openBoard()];
  scratch.add('claim', 'claim', { text: 'Mine.' });
  board.own.adopt(scratch.own);
  expect([board.card('claim').text, scratch.scene().placed.size]).toEqual(['Mine.', 0]);
});
