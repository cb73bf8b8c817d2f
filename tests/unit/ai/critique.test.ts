import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { connectService } from '@/lib/ai/connect';
import { reviewPlan } from '@/lib/argument/board/advice/advise';
import { checkPlan } from '@/lib/argument/board/checks';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { layeredPositions } from '@/lib/argument/graph/concept-scene';
import { saveModelNote } from '@/lib/ask/store/chat';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { isGrounded, runCritique } from '@/lib/critique/jobs/run-critique';
import { saveConversation } from '@/lib/critique/store/conversations';
import { stepTheme } from '@/lib/filing/store/position';
import { grownGraph } from '@/lib/model/critique/concepts';
import { turnsToCritique, withCritiqueResult } from '@/lib/model/critique/critique';
import { withIds } from '@/lib/model/critique/reading';
import { createFinder } from '@/lib/search/store/finder';
import { database } from '@/lib/store/database';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { captureText, freshLibrary, run } from '../../support/library';
import { startModelServer } from '../../support/model-server/server';

const MARKER = 'PRIVATE-7Q2X';
const NOTHING = { findings: [], concepts: [], relations: [], contradictions: [] };
const world = {};

beforeEach(async () => {
  await freshLibrary();
  const models = await startModelServer();
  const service = await connectService({ provider: 'gemini', baseUrl: models.baseUrl('gemini'), key: models.key });
  const naps = await captureText('Naps improved recall.');
  await run(setPrivateNote('note_1', { captureId: naps.id }, `${MARKER} recall`));
  await run(setPrivateNote('note_2', { sourceId: naps.sourceId }, `${MARKER} naps`));
  models.requests.length = 0;
  models.answer = () => ({ json: NOTHING });
  Object.assign(world, { models, service, naps });
});

afterEach(() => {
  world.models.close();
  expect(world.models.requests.filter(({ raw }) => raw.includes(MARKER))).toEqual([]);
});

/** A question ends in a question mark. */
const chat = (...texts) => ({
  metadata: { kind: 'web', url: 'https://chat.example/1', title: 'A chat' },
  chatbot: 'Claude',
  turns: withIds(texts.map((text) => ({ role: text.endsWith('?') ? 'user' : 'assistant', text }))),
});

async function check(reading, earlier) {
  const turnIds = turnsToCritique(reading, earlier).map(({ id }) => id);
  const context = { service: world.service, finder: createFinder() };
  return withCritiqueResult(
    earlier,
    await runCritique(context, { reading, turnIds, knownConcepts: [] }, 'question'),
    reading,
  );
}

test('a finding stands only on whole words of its own turn, and on a quote that was sent', async () => {
  await run(
    saveModelNote((await currentFiling()).theme.id, { title: 'Note', text: 'Naps ruin recall, a model wrote.' }),
  );
  const said = (turn, words) => ({ turn, words, category: 'bias', note: 'Hm.', source: turn });
  world.models.next(
    {
      json: {
        ...NOTHING,
        findings: [said(1, "it's unsafe"), said(1, 'safe'), said(2, 'Naps'), said(1, 'Are they'), said(7, 'Naps')],
      },
    },
    { json: { contradictions: [said(1, 'Naps ruin recall'), said(2, 'Tea helps')] } },
  );
  const { findings, dropped } = await check(
    chat('Are they good?', 'Naps ruin recall: it’s unsafe.', 'And tea?', 'Tea helps.'),
  );
  expect(findings.map(({ words, evidenceId }) => [words, evidenceId])).toEqual([
    ['it’s unsafe', undefined],
    ['Naps ruin recall', world.naps.id],
  ]);
  expect(dropped).toBe(5);
  const [critique, comparison] = world.models.chats();
  expect([critique.searchesWeb, critique.raw.includes('improved'), critique.tools]).toEqual([true, false, []]);
  expect([comparison.searchesWeb, comparison.raw.includes('a model wrote'), comparison.tools]).toEqual([
    false,
    false,
    [],
  ]);
});

test('a long answer is sent whole in parts, and one past the limit not at all', async () => {
  const long = Array.from({ length: 4000 }, (_, number) => `Sentence ${number} here.`).join(' ');
  await check(chat(long));
  const sent = world.models.chats().map(({ prompt }) => JSON.parse(prompt.split('\n').at(-1)).text);
  expect([sent.length, sent.join('') === long]).toEqual([3, true]);
  await expect(check(chat(long.repeat(30)))).rejects.toThrow('too long');
  expect(world.models.chats()).toHaveLength(3);
});

test('the graph grows with the conversation, and only new answers are sent', async () => {
  const concept = (name) => ({ name, turn: 1, words: name });
  world.models.next(
    { json: { ...NOTHING, concepts: [concept('Tea')] } },
    {
      json: {
        ...NOTHING,
        concepts: [concept('tea'), concept('Mood')],
        relations: [{ from: 'TEA', to: 'mood', label: 'lifts' }],
      },
    },
  );
  const first = await check(chat('Tea helps.'));
  const { concepts, relations } = await check(chat('Tea helps.', 'How?', 'Mood rises with tea.'), first);
  expect([concepts.map(({ name }) => name), relations]).toEqual([
    ['Tea', 'Mood'],
    [{ from: 'tea', to: 'mood', label: 'lifts' }],
  ]);
  expect(world.models.chats()[1].prompt).not.toContain('Tea helps');
});

test('whatever relations a model gives, every edge that stays points down', () => {
  const id = fc.nat(9).map(String);
  const concepts = [...'01234567'].map((each) => ({ id: each }));
  fc.assert(
    fc.property(fc.array(fc.record({ from: id, to: id }), { maxLength: 40, size: 'max' }), (relations) => {
      const graph = grownGraph({ concepts: [], relations: [] }, { concepts, relations });
      const positions = layeredPositions(graph, 3);
      expect(new Set([...positions.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(8);
      for (const { from, to } of graph.relations) expect(positions.get(to).y).toBeGreaterThan(positions.get(from).y);
    }),
    { seed: 1 },
  );
});

test('a note was checked on the web only where a source covers its bytes', () => {
  const text = JSON.stringify(['ééééééééé', 'second']);
  const groundingSupports = [{ segment: { startIndex: 14, endIndex: 20 }, groundingChunkIndices: [0] }];
  const grounding = { groundingSupports, groundingChunks: [{ web: { uri: 'https://example.org' } }] };
  expect(JSON.parse(text).map((note) => isGrounded({ text, grounding }, note))).toEqual([true, false]);
  expect(isGrounded({ text, grounding: { groundingSupports } }, 'ééééééééé')).toBe(false);
});

test('a chat that is saved in parts keeps its order, with each turn once', async () => {
  const added = [];
  for (const part of [
    ['B.', 'More?', 'C.'],
    ['Why?', 'A.', 'B.'],
    ['C.', 'Again?', 'D.'],
    ['B.', 'More?'],
  ]) {
    added.push(await run(saveConversation(chat(...part))));
  }
  expect(added).toEqual([3, 2, 2, 0]);
  const passages = await database.passages.toCollection().sortBy('order');
  expect(passages.map(({ text }) => text)).toEqual(['Why?', 'A.', 'B.', 'More?', 'C.', 'Again?', 'D.']);
  for (const { text, modelWritten } of passages) expect(modelWritten).toBe(text.endsWith('.'));
});

test('the advisory is given the plan with its checks, and keeps the remarks that point at a node', async () => {
  const plan = planOfSession(await readSessionContents((await currentFiling()).session.id));
  world.models.answer = ({ prompt }) => {
    const { node } = JSON.parse(prompt.split('\n').find((line) => line.includes('Naps improved')));
    return {
      json: {
        verdict: 'Thin.',
        remarks: [node, 0, 50].map((number) => ({ node: number, aspect: 'method', remark: 'Why?' })),
      },
    };
  };
  const { remarks, notices } = await reviewPlan(world.service, plan, checkPlan(plan));
  expect([remarks.map(({ nodeId }) => nodeId), notices]).toEqual([
    [world.naps.id],
    [expect.stringContaining('2 remarks')],
  ]);
});

test('a chat that is saved again under another theme is filed there', async () => {
  const reading = chat('Are they good?', 'Naps help.');
  await run(saveConversation(reading));
  await run(stepTheme(1));
  await run(saveConversation(reading));
  expect(await database.passages.where({ themeId: (await currentFiling()).theme.id }).count()).toBe(2);
});
