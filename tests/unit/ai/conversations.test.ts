import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { connect } from '@/lib/ai/connect';
import { computeConnections } from '@/lib/ai/discover';
import { captureScene } from '@/lib/graph/capture-scene';
import { decideOpen, groupCaptures } from '@/lib/graph/groups';
import { themeScene } from '@/lib/graph/theme-scene';
import { checkDraft } from '@/lib/model/quotations/check-draft';
import { saveConversation } from '@/lib/store/commands/conversations';
import { stepTheme } from '@/lib/store/commands/position';
import { acceptSuggestion } from '@/lib/store/commands/suggestions';
import { createFinder } from '@/lib/store/finder';
import { findCaptures } from '@/lib/store/queries/captures';
import { connectionsIn } from '@/lib/store/queries/connections';
import { currentDesk } from '@/lib/store/queries/filing';
import { libraryOriginals } from '@/lib/store/queries/originals';
import { overviewOf } from '@/lib/store/queries/overview';
import { sourcesOfTheme } from '@/lib/store/queries/theme-sources';
import { discoveriesIn } from '@/lib/store/suggestions';
import { captureText, freshLibrary, run } from '../../support/library';
import { startModelServer } from '../../support/model-server/server';

beforeEach(freshLibrary);

const saveChat = (...texts) =>
  run(
    saveConversation({
      sighting: { kind: 'web', url: 'https://chat.example/c/1', title: 'A chat about naps' },
      turns: texts.map((text, index) => ({ id: `turn-${index}`, role: index % 2 ? 'assistant' : 'user', text })),
    }),
  );

async function discover(service) {
  const { session } = await currentDesk();
  await computeConnections({ service, finder: createFinder() }, session.id);
  return discoveriesIn(session.id);
}

async function embeddingService() {
  const models = await startModelServer();
  onTestFinished(() => models.close());
  return connect({ provider: 'gemini', baseUrl: models.baseUrl('gemini'), key: models.key }, { embeds: true });
}

const turnsOfLongChat = () => [
  ...Array.from({ length: 40 }, (_, index) => `Afternoon naps improve recall, as point ${index} shows.`),
  ...Array.from({ length: 40 }, () => 'Thanks!'),
];

test.each([
  ['keywords', async () => undefined],
  ['embeddings', embeddingService],
])('by %s, the graph joins a long conversation to the source that it is about', async (_, serviceOf) => {
  const naps = await captureText('In the trial, a nap did improve the recall of words.');
  // These two are more like each other than either is like the chat.
  await captureText('In the trial, a nap did improve the recall of lists of words.', {
    url: 'https://example.org/lists',
  });
  await captureText('Tides follow the moon.', { url: 'https://example.org/tides' });
  await run(stepTheme(1));
  await saveChat(...turnsOfLongChat());
  const desk = await currentDesk();
  expect(await sourcesOfTheme(desk.theme.id)).toMatchObject([{ source: { kind: 'conversation' } }]);

  const discoveries = await discover(await serviceOf());
  const link = discoveries.find(({ from, to }) => from.from !== to.from);
  expect([link?.from.text, link?.to.text]).toEqual([
    expect.stringContaining('recall'),
    expect.stringContaining('recall'),
  ]);
  const { counts, connected } = await overviewOf(desk.session.id, desk.themes);
  const [{ source, target }] = themeScene(desk.themes, counts, connected, discoveries).edges;
  expect([source, target].sort()).toEqual([naps.themeId, desk.theme.id].sort());

  await run(acceptSuggestion(link));
  const groups = groupCaptures(desk, await findCaptures(desk.session.id, {}));
  const { nodes, edges } = captureScene(
    groups,
    await connectionsIn(desk.session.id),
    decideOpen(groups, new Map(), 40),
  );
  const turn = nodes.find(({ label }) => label.includes('Afternoon naps'));
  expect(edges.flatMap((edge) => [edge.source, edge.target])).toContain(turn.id);
});

test('the user’s own turn verifies no quotation after a link to it is accepted', async () => {
  await captureText('Naps improved recall by 12% in adults.');
  await saveChat('My draft says that naps improved recall by 21% in adults.');
  await run(acceptSuggestion((await discover())[0]));
  const [{ state }] = checkDraft('“naps improved recall by 21% in adults”', await libraryOriginals());
  expect(state).toBe('altered');
});
