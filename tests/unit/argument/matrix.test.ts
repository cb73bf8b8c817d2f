import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { countsIn, matrixOf, narrowedMatrix, sortedRows, stanceOf } from '@/lib/argument/board/matrix';
import { outlineOf } from '@/lib/argument/board/outline';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { formatNamed } from '@/lib/exchange/write/formats';
import { openBoard } from '../../support/board';

const source = (id, family, year) => ({
  id,
  kind: 'web',
  citeKey: id,
  keys: [],
  urls: [`https://example.org/${id}`],
  createdAt: '2026-01-01T00:00:00.000Z',
  csl: {
    type: 'article-journal',
    title: `On ${id}`,
    author: [{ family }],
    ...(year && { issued: { 'date-parts': [[year]] } }),
  },
});
const SOURCES = [source('oak', 'Oak', 2019), source('elm', 'Elm', 2021), source('ash', '=Ash')];

/** Each filing is a source, a relation, a claim and any fields of the capture. */
function argued(claims, filings) {
  const board = openBoard({
    captures: filings.map((_, index) => ({ id: `cap_${index}`, text: `Words ${index}.`, weight: 'green' })),
  });
  for (const id of claims) board.add(id, 'claim', { text: `Claim ${id}` });
  for (const [index, [, relation, claimId]] of filings.entries()) board.connect(`cap_${index}`, relation, claimId);
  const filled = (capture) => {
    const [sourceId, , , fields] = filings[Number(capture.id.slice(4))];
    return { ...capture, sourceId, ...fields };
  };
  const contents = () => ({ ...board.contents(), captures: board.contents().captures.map(filled), sources: SOURCES });
  return { ...board, contents, matrix: () => matrixOf(outlineOf(planOfSession(contents()))) };
}

const FILINGS = [
  ['oak', 'supports', 'a'],
  ['oak', 'supports', 'a'],
  ['elm', 'rebuts', 'a'],
  ['oak', 'supports', 'b'],
  ['oak', 'rebuts', 'b'],
  ['ash', 'qualifies', 'b'],
  ['elm', 'supports', 'b', { modelWritten: true }],
  [undefined, 'supports', 'b', { kind: 'note' }],
];

test('each cell says on which side a source is, and what a model wrote is no evidence', () => {
  const { rows } = argued(['a', 'b'], FILINGS).matrix();
  const said = ({ name, cells }) => [
    name,
    ...[...cells].map(([id, cell]) => `${id} ${stanceOf(cell)} ${countsIn(cell)}`),
  ];
  expect(rows.map(said)).toEqual([
    ['=Ash', 'b qualifies 1'],
    ['Elm, 2021', 'a rebuts 1'],
    ['Oak, 2019', 'a supports 2', 'b both 1 for, 1 against'],
    ['No source', 'b supports 1'],
  ]);
});

test('sources disagree only with each other, and a claim with a sub-claim does not rest on one', () => {
  const board = argued(['a', 'b', 'c'], FILINGS);
  const flags = () =>
    board.matrix().columns.map(({ claim, id, restsOnOne, isDisputed }) => [claim.number, id, restsOnOne, isDisputed]);
  expect(flags()).toEqual([
    ['1', 'a', true, true],
    ['2', 'b', true, false],
    ['3', 'c', false, false],
  ]);
  board.connect('c', 'supports', 'a');
  expect(flags()).toEqual([
    ['1', 'a', false, true],
    ['1.1', 'c', false, false],
    ['2', 'b', true, false],
  ]);
  expect(narrowedMatrix(board.matrix(), ({ isDisputed }) => isDisputed).rows.map(({ key }) => key)).toEqual([
    'elm',
    'oak',
  ]);
});

test('a source with no year, and evidence with no source, come last either way', () => {
  const { rows } = argued(['a', 'b'], FILINGS).matrix();
  const keysBy = (order) => sortedRows(rows, order).map(({ key }) => key);
  expect(keysBy('oldest')).toEqual(['oak', 'elm', 'ash', '']);
  expect(keysBy('newest')).toEqual(['elm', 'oak', 'ash', '']);
  expect(keysBy('claims')).toEqual(['oak', 'ash', 'elm', '']);
});

test('the export is the table, and no cell of it is a formula', () => {
  const board = argued(['a', 'b'], FILINGS);
  board.write('b', { text: 'Naps, "short" ones,\nhelp' });
  const csv = formatNamed('matrix').write(board.contents(), {});
  expect(Papa.parse(csv, { skipEmptyLines: true }).data).toEqual([
    ['source', 'author', 'year', 'title', 'cite_key', 'link', 'notice', '1. Claim a', '2. Naps, "short" ones, help'],
    ["'=Ash", "'=Ash", '', 'On ash', 'ash', 'https://example.org/ash', '', '', 'Qualifies (1)'],
    ['Elm, 2021', 'Elm', '2021', 'On elm', 'elm', 'https://example.org/elm', '', 'Against (1)', ''],
    ['Oak, 2019', 'Oak', '2019', 'On oak', 'oak', 'https://example.org/oak', '', 'For (2)', 'Both (1 for, 1 against)'],
    ['No source', '', '', '', '', '', '', '', 'For (1)'],
  ]);
});
