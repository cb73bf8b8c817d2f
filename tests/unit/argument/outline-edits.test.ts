import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlap } from '@/lib/argument/board/geometry';
import { moveToSection } from '@/lib/argument/board/node-edits';
import { MAX_CLAIM_DEPTH, outlineOf } from '@/lib/argument/board/outline';
import { addClaim, addHeading, placeOfClaim, removeClaim, removeHeading } from '@/lib/argument/board/outline-edits';
import { dropOfDrag, isMovable, keyAfterMove, moveRow, stepOfRow } from '@/lib/argument/board/outline-moves';
import { looseRow, outlineRows } from '@/lib/argument/board/outline-rows';
import { addCounter, addWarrant } from '@/lib/argument/board/point-edits';
import { captureJson, openBoard } from '../../support/board';

function outlineWith(claimIds, captureIds = []) {
  const board = openBoard({ captures: captureIds.map((id) => captureJson(id)) });
  for (const id of claimIds) board.add(id, 'claim', { text: id });
  const outline = () => outlineOf(board.scene().plan);
  const rows = () => outlineRows(outline());
  const change = (make) => board.own.apply(make(outline()));
  const rowIn = (now, key) => outlineRows(now).find((row) => row.key === key) ?? looseRow(now.plan.cards.get(key));
  const lineOf = ({ kind, card, claim, point }) =>
    kind === 'heading' ? `# ${card.text}` : `${kind === 'claim' ? claim.number : point.role} ${card.id}`;
  return {
    ...board,
    outline,
    change,
    rowIn,
    lines: () => rows().flatMap((row) => (row.card ? lineOf(row) : [])),
    heading: (id, aboveId = undefined) => change((now) => addHeading(now, { id, text: id }, aboveId)),
    step: (key, direction) =>
      change((now) => moveRow(now, rowIn(now, key), stepOfRow(now, rowIn(now, key), direction))),
    drag(key, overKey, share, side = undefined) {
      change((now) => {
        const [all, dragged] = [outlineRows(now), rowIn(now, key)];
        const over = all.find((row) => row.key === overKey);
        return moveRow(now, dragged, dropOfDrag({ outline: now, rows: all, dragged, over, share, side }).to);
      });
    },
  };
}

function overlapping({ placed }) {
  const all = [...placed.values()];
  const covers = (a, b) => b.section !== a && overlap(a.box, b.box);
  return all.flatMap((a, index) =>
    all.slice(index + 1).flatMap((b) => (covers(a, b) ? `${a.card.id} ${b.card.id}` : [])),
  );
}

test('a heading takes the claims below it, and deleting it leaves them in their order', () => {
  const board = outlineWith(['a', 'b', 'c', 'd']);
  board.heading('Late', 'c');
  board.heading('Early', 'b');
  board.heading('Last');
  expect(board.lines()).toEqual(['1 a', '# Early', '2 b', '# Late', '3 c', '4 d', '# Last']);
  board.step('d', 'up');
  board.step('d', 'up');
  board.step('Late', 'up');
  expect(board.lines()).toEqual(['1 a', '# Late', '2 c', '# Early', '3 b', '4 d', '# Last']);
  board.change((now) => removeHeading(now, board.card('Early')));
  board.change((now) => removeHeading(now, board.card('Late')));
  expect(board.lines()).toEqual(['1 a', '2 c', '3 b', '4 d', '# Last']);
});

test('a heading that is dragged above a claim begins its part there', () => {
  const board = outlineWith(['a', 'b', 'c', 'd', 'e']);
  board.heading('Early', 'b');
  board.heading('Late', 'e');
  board.drag('Late', 'c', 0.1);
  expect(board.lines()).toEqual(['1 a', '# Early', '2 b', '# Late', '3 c', '4 d', '5 e']);
  board.drag('Late', 'e', 0.1);
  expect(board.lines()).toEqual(['1 a', '# Early', '2 b', '3 c', '4 d', '# Late', '5 e']);
  board.drag('Early', 'c', 0.1);
  expect(board.lines()).toEqual(['1 a', '2 b', '# Early', '3 c', '4 d', '# Late', '5 e']);
  board.drag('Late', 'b', 0.1);
  expect(board.lines()).toEqual(['1 a', '# Late', '2 b', '3 e', '# Early', '4 c', '5 d']);
  expect(overlapping(board.scene())).toEqual([]);
});

test('headings that are made in the outline lie on the board in its order, from left to right', () => {
  const board = outlineWith(['a', 'b', 'c', 'd']);
  board.heading('One', 'a');
  board.heading('Three', 'c');
  board.heading('Four');
  board.heading('Two', 'b');
  const lefts = ['One', 'Two', 'Three', 'Four'].map((id) => board.scene().placed.get(id).box.x);
  expect(lefts).toEqual([...new Set(lefts)].toSorted((a, b) => a - b));
  expect(overlapping(board.scene())).toEqual([]);
});

test('a section of the board stays a heading when its last claim leaves', () => {
  const board = outlineWith(['a']);
  board.add('drawn', 'section', { text: 'Drawn' });
  board.edit((scene) => moveToSection(scene, [board.card('a')], scene.placed.get('drawn')));
  board.step('a', 'up');
  expect(board.lines()).toEqual(['1 a', '# Drawn']);
});

test('the sub-claims of a deleted claim take its place', () => {
  const board = outlineWith(['a', 'b', 'c', 'd', 'e']);
  board.heading('All', 'a');
  board.step('e', 'up');
  board.step('c', 'in');
  board.step('e', 'in');
  board.change((now) => removeClaim(now, now.claims.get('b')));
  expect(board.lines()).toEqual(['# All', '1 a', '2 c', '3 e', '4 d']);
});

test('a quote answers the objection that it is dropped on, and stays evidence', () => {
  const board = outlineWith(['a'], ['x', 'y']);
  board.drag('x', 'a', 0.5);
  board.drag('y', 'a', 0.9, 'rebuts');
  board.change((now) => addCounter(now, { id: 'typed', text: 'Too few' }, board.card('a')));
  board.change((now) => addWarrant(now, { id: 'why', text: 'So' }, board.rowIn(now, 'a/x').point, board.card('a')));
  board.drag('a/x', 'a/y', 0.5);
  expect(board.lines()).toEqual(['1 a', 'supports x', 'warrant why', 'rebuts y', 'answer x', 'rebuts typed']);
  board.drag('a/y/x', 'a/typed', 0.5);
  expect(board.lines()).toEqual(['1 a', 'supports x', 'warrant why', 'rebuts y', 'rebuts typed', 'answer x']);
});

test('evidence that is tied by way of a warrant keeps its place when it gets another', () => {
  const board = outlineWith(['a'], ['x', 'y']);
  board.add('chain', 'warrant', { text: 'By hand' });
  board.connect('x', 'supports', 'chain');
  board.connect('chain', 'supports', 'a');
  board.connect('y', 'supports', 'a');
  board.change((now) => addWarrant(now, { id: 'why', text: 'So' }, board.rowIn(now, 'a/x').point, board.card('a')));
  expect(board.lines()).toEqual(['1 a', 'supports x', 'warrant why', 'warrant chain', 'supports y']);
});

const CLAIMS = ['a', 'b', 'c', 'd', 'e', 'f'];
const pick = (items, number) => items[number % items.length];

/** Each gives an edit, the ids whose links it may take, and what must hold of the order afterwards. */
const WORK = {
  step: ({ now, row, other }) => moving(now, row, stepOfRow(now, row, pick(['up', 'down', 'in', 'out'], other))),
  drag({ now, rows, row, other, share }) {
    const side = pick([undefined, 'qualifies', 'rebuts'], other);
    return moving(now, row, dropOfDrag({ outline: now, rows, dragged: row, over: pick(rows, other), share, side })?.to);
  },
  unfile: ({ now, row }) => row.kind === 'point' && moving(now, row, { kind: 'tray' }),
  heading: ({ now, row, words }) => ({ edit: addHeading(now, words, row.card.id), keepsOrder: true }),
  claim: ({ now, row, words }) =>
    row.claim && { edit: addClaim(now, words, placeOfClaim(now, row.claim)), added: words.id, keepsOrder: true },
  counter: ({ now, row, words }) => row.claim && { edit: addCounter(now, words, row.claim.card), keepsOrder: true },
  remove({ now, row }) {
    if (row.kind === 'heading') return { edit: removeHeading(now, row.card), keepsOrder: true };
    if (row.kind !== 'claim' || now.claims.size === 1) return undefined;
    return { edit: removeClaim(now, row.claim), removed: row.card.id, keepsOrder: true };
  },
};

function moving(now, row, to) {
  return (
    to && isMovable(row) && { edit: moveRow(now, row, to), moved: row, to, keepsOrder: !/claim|heading/.test(row.kind) }
  );
}

test('after any work, each claim stands once, no link is lost unasked, no card covers another, and Undo restores', () => {
  const work = fc.record({
    name: fc.constantFrom(...Object.keys(WORK), 'step', 'drag', 'drag', 'drag'),
    which: fc.nat(999),
    other: fc.nat(999),
    share: fc.constantFrom(0.1, 0.5, 0.9),
  });
  const drawn = fc.array(fc.shuffledSubarray(CLAIMS, { minLength: 2, maxLength: 2 }), { maxLength: 5 });
  const property = fc.property(drawn, fc.array(work, { minLength: 10, maxLength: 30 }), (supports, steps) => {
    const board = outlineWith(CLAIMS, ['v', 'w', 'x', 'y', 'z']);
    for (const [from, to] of supports) board.connect(from, 'supports', to);
    const documents = [];
    for (const [number, { name, which, ...rest }] of steps.entries()) {
      const now = board.outline();
      const rows = outlineRows(now);
      const row = pick([...rows.filter(({ card }) => card), ...now.unfiled.map(looseRow)], which);
      const done = WORK[name]({ now, rows, row, words: { id: `new${number}`, text: 'New' }, ...rest });
      if (!done) continue;
      documents.push(board.own.document);
      board.own.apply(done.edit);

      const after = board.outline();
      const { added, removed, moved, to } = done;
      const shown = outlineRows(after).flatMap((each) => (each.kind === 'claim' ? each.card.id : []));
      const kept = [...now.claims.keys()].filter((id) => id !== removed);
      expect(shown.toSorted()).toEqual([...kept, ...(added ? [added] : [])].sort());
      expect(Math.max(...[...after.claims.values()].map(({ depth }) => depth))).toBeLessThanOrEqual(MAX_CLAIM_DEPTH);
      if (done.keepsOrder && !moved?.card.claim) expect(shown.filter((id) => id !== added)).toEqual(kept);
      if (to?.kind === 'claim') {
        const { parent, heading } = after.claims.get(moved.card.id);
        expect([parent?.id, heading?.id]).toEqual([to.parent?.card.id, to.heading?.id]);
      }
      if (to && to.kind !== 'tray' && !(moved.kind === 'point' && moved.card.claim))
        expect(outlineRows(after).map(({ key }) => key)).toContain(keyAfterMove(moved, to));

      const lost = now.plan.links.filter(({ id }) => !after.plan.links.some((link) => link.id === id));
      const isAsked = ({ fromId, toId }) => fromId === moved?.card.id || fromId === removed || toId === removed;
      expect(lost.filter((link) => !isAsked(link))).toEqual([]);
      if (moved) expect(lost.length).toBeLessThanOrEqual(1);
      expect(overlapping(board.scene())).toEqual([]);
    }
    for (const before of documents.toReversed()) {
      board.own.step('undo');
      expect(board.own.document).toEqual(before);
    }
  });
  fc.assert(property, { seed: 18, numRuns: 60 });
});
