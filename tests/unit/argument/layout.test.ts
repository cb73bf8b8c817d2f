import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { focusOn } from '@/lib/argument/board/clusters';
import { writeBoardSvg } from '@/lib/argument/board/exports/board-svg';
import { writeMermaid } from '@/lib/argument/board/exports/mermaid';
import { writeOutline } from '@/lib/argument/board/exports/outline';
import { foldedLinks } from '@/lib/argument/board/folded-links';
import { boundsOf, overlap, padded } from '@/lib/argument/board/geometry';
import { arrangeByClaim, tidy } from '@/lib/argument/board/layout';
import { retypeLink } from '@/lib/argument/board/link-edits';
import { changeNode, moveNodes, moveToSection, removedCards } from '@/lib/argument/board/node-edits';
import { outlineOf } from '@/lib/argument/board/outline';
import { moveClaim, moveHeading } from '@/lib/argument/board/outline-edits';
import { cardFoot } from '@/lib/argument/board/plan';
import { filePoint } from '@/lib/argument/board/point-edits';
import { phasesOf } from '@/lib/argument/board/prisma';
import { inheritRoutes, routeOf } from '@/lib/argument/board/routes';
import { sectionsOf } from '@/lib/argument/board/scene';
import { summarySizes } from '@/lib/argument/board/summaries';
import { talliesOf } from '@/lib/argument/board/tallies';
import { applyTemplate, templateOf } from '@/lib/argument/board/template';
import { loadBoard, readBoardFile, writeBoardFile } from '@/lib/exchange/board/board-file';
import { captureJson, openBoard, overlapping } from '../../support/board';

const range = (length) => Array.from({ length }, (_, index) => index);
const capturesIn = (themes, count) =>
  range(count).map((n) => captureJson(`cap_${n}`, { theme: `Theme ${n % themes}` }));
const outline = (board) => outlineOf(board.scene().plan);
const boxOf = (board, id) => board.scene().placed.get(id).box;
const cardsOf = ({ placed }) => [...placed.values()].filter(({ card }) => card.node.kind !== 'section');

function shapeOf({ placed }) {
  const { width, height } = boundsOf([...placed.values()].map(({ box }) => box));
  return width / height;
}

function crossings(scene) {
  return scene.stretches.flatMap((stretch) => {
    const { points } = routeOf(scene, stretch);
    const legs = points
      .slice(1)
      .map((end, index) => boundsOf([points[index], end].map((p) => ({ ...p, width: 0, height: 0 }))));
    return cardsOf(scene)
      .filter(({ card }) => card.id !== stretch.fromId && card.id !== stretch.toId)
      .filter(({ box }) => legs.some((leg) => overlap(padded(leg, 0.5), box)))
      .map(({ card }) => `${stretch.fromId} to ${stretch.toId} under ${card.id}`);
  });
}

test('48 captures in 7 themes fill a screen, whether they come at once or one by one', () => {
  const [atOnce, oneByOne] = [openBoard({ captures: capturesIn(7, 48) }), openBoard()];
  for (const capture of capturesIn(7, 48)) oneByOne.push('CAPTURE_PUSH', capture);
  for (const board of [atOnce, oneByOne]) {
    expect(sectionsOf(board.scene())).toHaveLength(7);
    expect(shapeOf(board.scene())).toBeGreaterThan(1);
    expect(shapeOf(board.scene())).toBeLessThan(2);
  }
  atOnce.edit((scene) => tidy(scene, 0.6));
  expect(shapeOf(atOnce.scene())).toBeLessThan(1);
});

test('a section that grows lands on no other and moves none, and Tidy joins a theme’s sections again', () => {
  const holds = (themes) => {
    const board = openBoard();
    for (const [n, theme] of [...range(7), ...themes].entries()) {
      const before = board.own.document.boardNodes;
      board.push('CAPTURE_PUSH', captureJson(`cap_${n}`, { theme: `Theme ${theme}` }));
      expect([...before].every(([id, node]) => board.own.document.boardNodes.get(id) === node)).toBe(true);
      expect(board.scene().placed.get(`cap_${n}`).section.card.text).toBe(`Theme ${theme}`);
    }
    expect(overlapping(board.scene())).toEqual([]);
    expect(sectionsOf(board.scene()).length).toBeGreaterThan(7);
    expect(Math.abs(Math.log(shapeOf(board.scene()) / 1.5))).toBeLessThan(Math.log(2));
    board.edit(tidy);
    expect([sectionsOf(board.scene()).length, overlapping(board.scene())]).toEqual([7, []]);
  };
  fc.assert(fc.property(fc.array(fc.nat(3), { minLength: 70, maxLength: 110 }), holds), { seed: 3, numRuns: 6 });
});

test('a section that is hemmed in makes way when cards are moved into it', () => {
  const board = openBoard({ captures: capturesIn(7, 70) });
  const [first] = sectionsOf(board.scene());
  board.edit((scene) =>
    moveToSection(
      scene,
      cardsOf(scene)
        .slice(0, 40)
        .map(({ card }) => card),
      first,
    ),
  );
  expect(overlapping(board.scene())).toEqual([]);
});

const relation = fc.constantFrom('supports', 'supports', 'rebuts', 'qualifies');
const argument = fc.record({
  bearings: fc.array(fc.tuple(fc.nat(29), relation, fc.nat(4)), { maxLength: 40, size: 'max' }),
  subClaims: fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 3 }),
  answers: fc.array(fc.tuple(fc.nat(29), fc.nat(29)), { maxLength: 4 }),
  underHeadings: fc.array(fc.tuple(fc.nat(4), fc.nat(1)), { maxLength: 4 }),
  screened: fc.array(fc.nat(29), { maxLength: 5 }),
  shape: fc.constantFrom(0.7, 1.3, 2),
});

function argued({ bearings, subClaims, answers, underHeadings, screened }) {
  const board = openBoard({ captures: capturesIn(3, 30) });
  for (const name of ['PRISMA 2020', 'Toulmin']) board.useTemplate(name);
  for (const n of range(5)) board.add(`claim_${n}`, 'claim', { text: `Claim ${n}.` });
  for (const n of range(2)) board.add(`heading_${n}`, 'section', { text: `Heading ${n}` });
  for (const [from, type, to] of bearings) board.connect(`cap_${from}`, type, `claim_${to}`);
  for (const [n, [from, , to]] of bearings.slice(0, 2).entries())
    board.add(`warrant_${n}`, 'warrant', { text: 'Because.' }, { fromId: `cap_${from}`, toId: `claim_${to}` });
  for (const [from, to] of subClaims) if (from !== to) board.connect(`claim_${from}`, 'supports', `claim_${to}`);
  for (const [from, to] of answers) if (from !== to) board.connect(`cap_${from}`, 'contradicts', `cap_${to}`);
  for (const [n, heading] of underHeadings)
    board.edit((scene) => moveToSection(scene, [board.card(`claim_${n}`)], scene.placed.get(`heading_${heading}`)));
  for (const n of screened) board.slot(`cap_${n}`, 'screening');
  return board;
}

test.each([
  ['Arrange by claim', arrangeByClaim],
  ['Tidy', tidy],
])('%s changes nothing that the board says, covers nothing, and is one step of Undo', (_, layout) => {
  const holds = (given) => {
    const board = argued(given);
    const said = () => [writeOutline(board.contents()), phasesOf(board.scene().plan).map(({ count }) => count)];
    const [before, nodes] = [said(), board.own.document.boardNodes];
    board.edit((scene) => layout(scene, given.shape));
    expect(said()).toEqual(before);
    expect([overlapping(board.scene()), crossings(board.scene())]).toEqual([[], []]);
    expect(layout(board.scene(), given.shape).changes).toEqual([]);
    board.own.step('undo');
    expect(board.own.document.boardNodes).toEqual(nodes);
  };
  fc.assert(fc.property(argument, holds), { seed: 8, numRuns: 25 });
});

function twoClaims() {
  const board = openBoard({ captures: capturesIn(2, 6) });
  for (const id of ['first', 'second']) board.add(id, 'claim', { text: `The ${id}.` });
  board.add('heading', 'section', { text: 'Memory' });
  board.edit((scene) => moveToSection(scene, [board.card('second')], scene.placed.get('heading')));
  board.connect('cap_0', 'supports', 'first');
  board.connect('cap_0', 'supports', 'second');
  board.connect('cap_1', 'supports', 'second');
  board.connect('cap_2', 'rebuts', 'second');
  board.connect('cap_3', 'contradicts', 'cap_2');
  board.add('warrant', 'warrant', { text: 'Because.' }, { fromId: 'cap_1', toId: 'second' });
  return board;
}

test('arranged, evidence lies left of its claim and objections right, under the claim’s heading', () => {
  const board = twoClaims();
  board.edit(arrangeByClaim);
  const [evidence, warrant, claim, objection, answer] = ['cap_1', 'warrant', 'second', 'cap_2', 'cap_3'].map((id) =>
    boxOf(board, id),
  );
  expect([evidence.x < claim.x, claim.x < objection.x]).toEqual([true, true]);
  expect([warrant.x, warrant.y - evidence.y, answer.x, answer.y - objection.y]).toEqual([
    evidence.x,
    152,
    objection.x,
    152,
  ]);
  const sectionOf = (id) => board.scene().placed.get(id).section?.card.text;
  expect(['cap_0', 'cap_1', 'cap_3', 'cap_4'].map(sectionOf)).toEqual([undefined, 'Memory', 'Memory', 'Theme 0']);
});

test('a focus gathers all of a claim’s cards and no other', () => {
  const board = twoClaims();
  const focus = focusOn(board.scene(), outline(board).claims.get('second'));
  expect([...focus.placed.keys()].sort()).toEqual(['cap_0', 'cap_1', 'cap_2', 'cap_3', 'second', 'warrant']);
  expect([overlapping(focus), crossings(focus), focus.stretches.length]).toEqual([[], [], 5]);
});

test('no line runs under a card that it does not join, wherever the cards were put', () => {
  const point = fc.record({ x: fc.nat(1700), y: fc.nat(900) });
  const holds = (points, pairs) => {
    const apart = [];
    for (const { x, y } of points) {
      const box = { x: x - 9000, y, width: 248, height: 128 };
      if (!apart.some((other) => overlap(padded(other, 4), box))) apart.push(box);
    }
    const board = openBoard({ captures: capturesIn(1, apart.length) });
    board.edit((scene) => moveNodes(scene, new Map(apart.map((box, n) => [`cap_${n}`, box])), { dropped: true }));
    for (const [n, pair] of pairs.entries()) {
      const [from, to] = pair.map((end) => `cap_${end % apart.length}`);
      if (from !== to) board.connect(from, ['supports', 'contradicts', 'extends'][n % 3], to);
    }
    expect(crossings(board.scene())).toEqual([]);
  };
  const pairs = fc.array(fc.tuple(fc.nat(99), fc.nat(99)), { minLength: 15, maxLength: 15 });
  fc.assert(fc.property(fc.array(point, { minLength: 5, maxLength: 150, size: 'max' }), pairs, holds), {
    seed: 2,
    numRuns: 60,
  });
});

test('from afar, claims have as many lines as leave each other free', () => {
  const board = openBoard({ claims: range(4).map((n) => ({ id: `claim_${n}`, text: 'So.' })) });
  const sizeAt = (zoom) => summarySizes(board.scene(), outline(board), zoom).get('claim_1');
  expect([0.5, 0.15, 0.1].map(sizeAt)).toMatchObject([{ lines: 4, hasTally: true }, { lines: 1 }, { lines: 0 }]);
});

test('a card names its author, year and page', () => {
  const card = openBoard({ captures: [captureJson('a', { page: 3, source_title: 'On naps' })] }).card('a');
  const csl = { title: 'On naps', author: [{ family: 'Oak' }, { family: 'Elm' }], issued: { 'date-parts': [[2020]] } };
  expect(cardFoot({ ...card, source: { ...card.source, csl } })).toBe('Oak & Elm, 2020 · p. 3 · On naps');
});

test('Toulmin takes a claim that exists, with its evidence and its place', () => {
  const board = twoClaims();
  board.edit(arrangeByClaim);
  const [before, box] = [writeOutline(board.contents()), boxOf(board, 'second')];
  board.edit((scene) => applyTemplate(scene, BUILT_IN_TEMPLATES[0], board.card('second')));
  expect([board.withRole('toulmin'), boxOf(board, 'second'), outline(board).claims.size]).toEqual(['second', box, 2]);
  expect([writeOutline(board.contents()), overlapping(board.scene())]).toEqual([before, []]);
});

test('a claim with nothing in it is in no picture, and a capture shows in the empty Grounds that it fills', () => {
  const board = openBoard({ captures: [captureJson('a')] });
  board.useTemplate('Toulmin');
  for (const text of [writeMermaid(board.contents()), writeBoardSvg(board.scene())]) expect(text).not.toMatch(/Claim/);
  const grounds = cardsOf(board.scene()).find(({ card }) => card.node.label === 'Grounds').card.id;
  board.connect('a', 'supports', grounds);
  expect(talliesOf(board.scene(), outline(board), []).get(grounds)).toBe('Filled by 1 card');
  expect(foldedLinks(board.scene())).toMatchObject([{ fromId: 'a', table: 'bearings' }]);
});

function reordered() {
  const board = twoClaims();
  for (const id of ['third', 'fourth']) board.add(id, 'claim', { text: `The ${id}.` });
  for (const id of ['why', 'how']) board.add(id, 'evidence', { text: `Typed ${id}.` });
  board.add('opening', 'section', { text: 'Opening' });
  board.own.apply({ label: '', changes: [changeNode(board.card('opening').node, { role: 'heading' })] });
  board.connect('fourth', 'supports', 'first');
  board.own.apply({ label: '', changes: [changeNode(board.card('fourth').node, { standsAlone: true })] });
  board.own.apply(moveHeading(outline(board), board.card('opening'), 0));
  board.own.apply(moveClaim(outline(board), outline(board).claims.get('third'), { index: 0 }));
  for (const id of ['cap_1', 'why', 'how']) {
    const to = { claim: outline(board).claims.get('second'), relation: 'supports', index: 0 };
    board.own.apply(filePoint(outline(board), board.card(id), to));
  }
  return board;
}

const orderOf = (board, isKept = () => true) =>
  outline(board).parts.map(({ heading, claims }) => [
    heading?.text,
    claims.map(({ card, sides }) => [card.text, sides.supports.filter(isKept).map((point) => point.card.text)]),
  ]);

test('order and headings come through a board file and a template', () => {
  const board = reordered();
  const { contents } = readBoardFile(writeBoardFile(board.own.document));
  for (const other of [twoClaims(), openBoard({ session_id: 'session_b' })]) {
    other.own.apply(loadBoard(other.own.document, contents));
    expect(orderOf(other)).toEqual(orderOf(board));
  }
  const fresh = openBoard();
  fresh.edit((scene) => applyTemplate(scene, templateOf(board.scene(), 'Mine', new Set())));
  expect(orderOf(fresh)).toEqual(orderOf(board, ({ card }) => !card.capture));
});

test.each(['Theme 0', 'Another theme'])('a board file lies beside the cards of a session with %s', (theme) => {
  const { contents } = readBoardFile(writeBoardFile(twoClaims().own.document));
  const captures = range(9).map((n) => captureJson(`own_${n}`, { theme }));
  const board = openBoard({ session_id: 'session_b', captures, claims: [{ id: 'own', text: 'Mine.' }] });
  board.own.apply(loadBoard(board.own.document, contents));
  expect([cardsOf(board.scene()).length, overlapping(board.scene())]).toEqual([19, []]);
});

test('a board file takes none of the words that were typed since it was saved', () => {
  const board = twoClaims();
  const { contents } = readBoardFile(writeBoardFile(board.own.document));
  board.write('cap_0', { comment: 'A small sample.' });
  board.add('third', 'claim', { text: 'The third.' });
  board.add('counter', 'counter', { text: 'But.' });
  board.add('question', 'question', { text: 'Why?' });
  board.connect('third', 'supports', 'first');
  board.connect('counter', 'rebuts', 'third');
  board.connect('cap_4', 'supports', 'third');
  board.add('reason', 'warrant', { text: 'Since.' }, { fromId: 'cap_4', toId: 'third' });
  board.own.apply(loadBoard(board.own.document, contents));

  const { number, sides } = outline(board).claims.get('third');
  expect([number, sides.rebuts[0].card.text, sides.supports[0].below[0].card.text]).toEqual(['1.1', 'But.', 'Since.']);
  expect(board.card('cap_0').node.fields.comment).toBe('A small sample.');
  expect(removedCards(board.scene()).map(({ text }) => text)).toEqual(['Why?']);
});

test('another session’s board file, loaded twice, is there once', () => {
  const { contents } = readBoardFile(writeBoardFile(twoClaims().own.document));
  const board = openBoard({ session_id: 'session_b' });
  for (const _ of range(2)) board.own.apply(loadBoard(board.own.document, contents));
  expect([cardsOf(board.scene()).length, removedCards(board.scene())]).toEqual([9, []]);
});

test('a claim’s card counts as the outline does: no sub-claim, and a connector from each of two computers once', () => {
  const board = twoClaims();
  board.connect('second', 'supports', 'first');
  board.add('counter', 'counter', { text: 'But.' });
  board.connect('counter', 'rebuts', 'first');
  const row = { ...[...board.own.document.boardConnectors.values()].at(-1), id: 'twin' };
  board.own.apply({ label: 'Sync', changes: [{ table: 'boardConnectors', id: 'twin', row }] });
  expect(talliesOf(board.scene(), outline(board), []).get('first')).toBe('1 for · 1 against');
  expect(outline(board).claims.get('first').sides.rebuts[0].links).toHaveLength(2);
});

test('a capture changes sides with its connector to the empty Grounds', () => {
  const board = openBoard({ captures: capturesIn(1, 1) });
  board.useTemplate('Toulmin');
  const grounds = cardsOf(board.scene()).find(({ card }) => card.node.label === 'Grounds').card.id;
  board.connect('cap_0', 'supports', grounds);
  board.edit(({ plan }) => retypeLink(plan, plan.linksTo.get(grounds)[0], { type: 'rebuts' }));
  expect(board.contents().bearings).toMatchObject([{ relation: 'rebuts' }]);
});

test('a line is led again only when a card near it has come or gone', () => {
  const board = twoClaims();
  board.edit(arrangeByClaim);
  let scene = board.scene();
  const routes = () => scene.stretches.map((stretch) => routeOf(scene, stretch));
  function follow() {
    const earlier = scene;
    scene = board.scene();
    inheritRoutes(scene, earlier);
  }
  const first = routes();
  board.write('first', { text: 'In other words.' });
  board.add('far', 'gap');
  follow();
  expect(routes().filter((route, index) => route !== first[index])).toEqual([]);

  const moveTo = (points) => board.edit((now) => moveNodes(now, new Map(Object.entries(points)), { dropped: false }));
  moveTo({ cap_0: { x: 9000, y: 0 }, first: { x: 10_000, y: 0 } });
  follow();
  routes();
  moveTo({ far: { x: 9500, y: 0 } });
  follow();
  expect(crossings(scene)).toEqual([]);
});
