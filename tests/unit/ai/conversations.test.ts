import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { connectService } from '@/lib/ai/connect';
import { captureScene } from '@/lib/argument/graph/capture-scene';
import { decideOpen, groupCaptures } from '@/lib/argument/graph/groups';
import { themeScene } from '@/lib/argument/graph/theme-scene';
import { computeConnections } from '@/lib/argument/jobs/discover';
import { discoveriesIn } from '@/lib/argument/store/suggestion-rows';
import { acceptSuggestion } from '@/lib/argument/store/suggestions';
import { saveConversation } from '@/lib/critique/store/conversations';
import { checkedLibrary } from '@/lib/critique/store/originals';
import { stepTheme } from '@/lib/filing/store/position';
import { createFinder } from '@/lib/search/store/finder';
import { sourcesOfTheme } from '@/lib/sources/store/filed-sources';
import { findCaptures } from '@/lib/store/queries/captures';
import { connectionsIn } from '@/lib/store/queries/connections';
import { currentFiling } from '@/lib/store/queries/filing';
import { overviewOf } from '@/lib/store/queries/overview';
import { checkQuotations } from '../../support/checking';
import { captureText, freshLibrary, run } from '../../support/library';
import { startModelServer } from '../../support/model-server/server';

beforeEach(freshLibrary);

const saveChat = (...texts) =>
  run(
    saveConversation({
      metadata: { kind: 'web', url: 'https://chat.example/c/1', title: 'A chat about naps' },
      turns: texts.map((text, index) => ({ id: `turn-${index}`, role: index % 2 ? 'assistant' : 'user', text })),
    }),
  );

async function discover(service) {
  const { session } = await currentFiling();
  await computeConnections({ service, finder: createFinder() }, session.id);
  return discoveriesIn(session.id);
}

async function embeddingService() {
  const models = await startModelServer();
  onTestFinished(() => models.close());
  return connectService({ provider: 'gemini', baseUrl: models.baseUrl('gemini'), key: models.key }, { embeds: true });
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
  const activeFiling = await currentFiling();
  expect(await sourcesOfTheme(activeFiling.theme.id)).toMatchObject([{ source: { kind: 'conversation' } }]);

  const discoveries = await discover(await serviceOf());
  const link = discoveries.find(({ from, to }) => from.from !== to.from);
  expect([link?.from.text, link?.to.text]).toEqual([
    expect.stringContaining('recall'),
    expect.stringContaining('recall'),
  ]);
  const { counts, connected } = await overviewOf(activeFiling.session.id, activeFiling.themes);
  const [{ source, target }] = themeScene(activeFiling.themes, counts, connected, discoveries).edges;
  expect([source, target].sort()).toEqual([naps.themeId, activeFiling.theme.id].sort());

  await run(acceptSuggestion(link));
  const groups = groupCaptures(activeFiling, await findCaptures(activeFiling.session.id, {}));
  const { nodes, edges } = captureScene(
    groups,
    await connectionsIn(activeFiling.session.id),
    decideOpen(groups, new Map(), 40),
  );
  const turn = nodes.find(({ label }) => label.includes('Afternoon naps'));
  expect(edges.flatMap((edge) => [edge.source, edge.target])).toContain(turn.id);
});

test('the user’s own turn verifies no quotation after a link to it is accepted', async () => {
  await captureText('Naps improved recall by 12% in adults.');
  await saveChat('My draft says that naps improved recall by 21% in adults.');
  await run(acceptSuggestion((await discover())[0]));
  const [{ state }] = await checkQuotations('“naps improved recall by 21% in adults”', await checkedLibrary());
  expect(state).toBe('altered');
});
