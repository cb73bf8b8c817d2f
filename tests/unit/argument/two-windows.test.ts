import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { documentOf, put } from '@/lib/argument/board/document';
import { reconcile } from '@/lib/argument/board/reconcile';
import { openLiveBoard } from '@/lib/argument/jobs/live-board';
import { editBoard, keepPlaces } from '@/lib/argument/store/board';
import { commitInBatches } from '@/lib/store/batches';
import { database } from '@/lib/store/database';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { captureText, freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);

const read = async (sessionId) => documentOf(await readSessionContents(sessionId));
const edit = (node, fields, seen = undefined) =>
  editBoard({ label: 'Edit', changes: [put('boardNodes', { ...node, ...fields })] }, seen);

async function twoCards() {
  const captures = [await captureText('Naps help.'), await captureText('Naps harm.')];
  const { sessionId } = captures[0];
  await run(keepPlaces(reconcile(await read(sessionId))));
  const seen = await read(sessionId);
  return { sessionId, seen, nodes: captures.map(({ id }) => seen.boardNodes.get(id)) };
}

test('a move takes back neither the order nor the section that another window has given a card', async () => {
  const { seen, nodes } = await twoCards();
  await run(edit(nodes[0], { order: 3 }));
  await run(edit(nodes[1], { sectionId: 'heading', x: 1, y: 2 }));
  for (const node of nodes) await run(edit(node, { x: 900 }, seen));
  expect(await database.boardNodes.bulkGet(nodes.map(({ id }) => id))).toMatchObject([
    { order: 3, x: 900 },
    { sectionId: 'heading', x: 1, y: 2 },
  ]);
});

test('cards that lie on each other are parted, but not halfway through another window’s step', async () => {
  const { sessionId, nodes } = await twoCards();
  const [first, second] = nodes;
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  const failures = [];
  const board = await openLiveBoard(sessionId, ending.signal, (error) => failures.push(error));
  const xs = () => nodes.map(({ id }) => board.document.value.boardNodes.get(id).x);

  async function* swap() {
    yield edit(second, { x: first.x });
    await vi.waitFor(() => expect(xs()).toEqual([first.x, first.x]));
    yield edit(first, { x: second.x });
  }
  await commitInBatches(swap(), { label: 'Arrange' });
  await vi.waitFor(() => expect(xs()).toEqual([second.x, first.x]));

  await run(edit(first, {}));
  await vi.waitFor(() => expect(xs()).toEqual([first.x, second.x]));
  await board.inTurn(() => {});
  expect(failures).toEqual([]);
});
