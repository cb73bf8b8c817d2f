import { expect, test } from 'vitest';
import { checkPlan } from '@/lib/argument/board/checks';
import { foldedLinks, tagsOf } from '@/lib/argument/board/folded-links';
import { CONNECTOR_COLOURS } from '@/lib/argument/board/kinds';
import { outlineOf } from '@/lib/argument/board/outline';
import { cardColour, cardHeading } from '@/lib/argument/board/plan';
import { talliesOf } from '@/lib/argument/board/tallies';
import { captureJson, openBoard } from '../../support/board';

function boardWithTwoClaims() {
  const board = openBoard({ captures: [...'abcdefgh'].map((id) => captureJson(id)) });
  for (const id of ['first', 'second']) board.add(id, 'claim', { text: `The ${id}.` });
  return board;
}

test('a weak spot that many nodes share is one line', () => {
  const board = boardWithTwoClaims();
  for (const id of 'abcdefgh') board.connect(id, 'rebuts', 'first');
  board.write('a', { answer: 'It is out of date.' });
  expect(checkPlan(board.scene().plan).map(({ message, nodeIds }) => [message, nodeIds.toSorted().join()])).toEqual([
    ['2 claims have no supporting evidence', 'first,second'],
    ['All the evidence is against this claim', 'first'],
    ['7 objections have no answer', 'b,c,d,e,f,g,h'],
  ]);
});

test('a quote that only qualifies is not headed or coloured as if it took a side', () => {
  const board = boardWithTwoClaims();
  for (const id of 'ab') board.connect(id, 'qualifies', 'first');
  board.connect('b', 'supports', 'second');
  const { cards } = board.scene().plan;
  expect([...'abc'].map((id) => cardHeading(cards.get(id)))).toEqual(['Qualification', 'Supporting', 'Supporting']);
  const tallies = talliesOf(board.scene(), outlineOf(board.scene().plan), []);
  expect(tallies.get('first')).toBe('0 for · 0 against · 2 qualifying');
  const { qualifies, supports } = CONNECTOR_COLOURS;
  expect([...'ab'].map((id) => cardColour(cards.get(id)))).toEqual([qualifies, supports]);
});

test('the connectors of a claim fold when they are many, but for one with a warrant', () => {
  const board = boardWithTwoClaims();
  for (const id of 'abcdef') board.connect(id, 'supports', 'second');
  board.connect('a', 'rebuts', 'first');
  expect(foldedLinks(board.scene())).toEqual([]);

  for (const id of 'gh') board.connect(id, 'rebuts', 'second');
  board.add('warrant', 'warrant', { text: 'Because.' }, { fromId: 'b', toId: 'second' });
  const folded = foldedLinks(board.scene());
  expect(folded.map(({ fromId }) => fromId).toSorted()).toEqual([...'acdefgh']);
  const tags = tagsOf(outlineOf(board.scene().plan), folded);
  expect(['a', 'b', 'g'].map((id) => tags.get(id))).toEqual(['for claim 2', undefined, 'against claim 2']);
});
