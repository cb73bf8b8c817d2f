import { expect, test } from 'vitest';
import { checkPlan, circlesIn } from '@/lib/argument/board/checks';
import { writePrismaSvg } from '@/lib/argument/board/exports/prisma-svg';
import { phasesOf } from '@/lib/argument/board/prisma';
import { captureJson, openBoard } from '../../support/board';

test('the checks fall silent one by one as a Toulmin argument is built', () => {
  const captures = [
    captureJson('a'),
    captureJson('b'),
    captureJson('c'),
    captureJson('model', { model_written: true }),
  ];
  const board = openBoard({ captures });
  board.useTemplate('Toulmin');
  const claim = board.withRole('toulmin');
  board.write(claim, { text: 'So.' });
  board.connect('model', 'supports', claim);
  expect(board.checks()).toEqual(['unsupported_claim', 'missing_warrant', 'orphan_evidence']);
  board.connect('a', 'supports', claim);
  board.add('warrant', 'warrant', { text: 'Because.' }, { fromId: 'a', toId: claim });
  expect(board.checks()).toEqual(['single_sided_claim', 'single_source_claim', 'orphan_evidence']);
  board.connect('b', 'supports', claim);
  board.connect('c', 'rebuts', claim);
  expect(board.checks()).toEqual(['unanswered_objection']);
  board.connect('model', 'contradicts', 'c');
  expect(board.checks()).toEqual(['unanswered_objection']);
  board.connect('b', 'contradicts', 'c');
  expect(board.checks()).toEqual([]);
  board.add('second', 'claim', { text: 'And so.' });
  board.connect(claim, 'supports', 'second');
  board.connect('second', 'supports', claim);
  expect(board.checks(new Set(['a']))).toEqual(['single_sided_claim', 'circular_support', 'changed_evidence']);
});

test('a node that only lies between two circles is in neither', () => {
  const links = ['ab', 'ba', 'bx', 'xc', 'cd', 'dc'].map(([fromId, toId]) => ({ fromId, toId }));
  expect(
    circlesIn(links)
      .map((ids) => ids.sort().join(''))
      .sort(),
  ).toEqual(['ab', 'cd']);
});

test('PRISMA counts each source once, as far as it got, beside the counts that were typed', () => {
  const board = openBoard({
    captures: [
      captureJson('a'),
      captureJson('a2', { source_url: 'https://example.org/a' }),
      captureJson('b'),
      captureJson('c'),
    ],
  });
  board.useTemplate('PRISMA 2020');
  expect(checkPlan(board.scene().plan).find(({ check }) => check === 'empty_methodology_section').nodeIds).toHaveLength(
    4,
  );
  board.add('typed', 'source', { text: 'Again', url: 'https://example.org/b', excluded: 'wrong population' });
  for (const [id, phase] of Object.entries({
    a: 'screening',
    a2: 'inclusion',
    b: 'eligibility',
    typed: 'eligibility',
    c: 'screening',
  }))
    board.slot(id, phase);
  board.write(board.withRole('identification'), {
    count: '1,204',
    exclusions: 'Duplicates (n = 200)\r\n\r\nduplicates: 4',
  });

  const phases = phasesOf(board.scene().plan);
  expect(phases.map(({ count, excluded }) => [count, excluded])).toEqual([
    [1204, [{ reason: 'Duplicates', count: 204 }]],
    [3, []],
    [2, [{ reason: 'wrong population', count: 1 }]],
    [1, []],
  ]);
  expect(board.checks()).not.toContain('empty_methodology_section');
  expect(writePrismaSvg(phases)).toContain('Reports assessed for eligibility (n = 2)');
});

test('a highlight raises no weak spot, where a weighted quote does', () => {
  expect(openBoard({ captures: [captureJson('a', { weight: 'neutral' })] }).checks()).toEqual([]);
  expect(openBoard({ captures: [captureJson('a', { weight: 'green' })] }).checks()).toEqual(['orphan_evidence']);
});
