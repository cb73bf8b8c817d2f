import { afterEach, beforeEach, expect, test } from 'vitest';
import { connectService } from '@/lib/ai/connect';
import { attachAll } from '@/lib/argument/store/claims';
import { ask } from '@/lib/ask/jobs/ask';
import { readAnswer } from '@/lib/ask/read-answer';
import { stepTheme } from '@/lib/filing/store/position';
import { createFinder } from '@/lib/search/store/finder';
import { currentFiling } from '@/lib/store/queries/filing';
import { captureText, freshLibrary, run } from '../../support/library';
import { startModelServer } from '../../support/model-server/server';

const world = {};

async function work(family, year, title, ...texts) {
  const captures = [];
  for (const text of texts) captures.push(await captureText(text, { url: `https://example.org/${family}${year}` }));
  const csl = { type: 'book', title, author: [{ family }], issued: { 'date-parts': [[year]] } };
  await run({ run: (changes) => changes.update('sources', [captures[0].sourceId], { csl }) });
  return captures;
}

beforeEach(async () => {
  await freshLibrary();
  const models = await startModelServer();
  const service = await connectService({
    provider: 'anthropic',
    baseUrl: models.baseUrl('anthropic'),
    key: models.key,
  });
  const { session, theme } = await currentFiling();
  const [recall] = await work('Birch', 2017, 'Why pilots doze', 'Naps improved recall.', 'Young adults gained most.');
  await work('Birch', 2021, 'Caffeine and the clock', 'Coffee delayed melatonin.');
  await work('Young', 2019, 'A field study in Lisbon', 'Shift workers were unchanged.');
  await run(stepTheme(1));
  const [faded] = await work('Müller', 2020, 'Later trials', 'The gain faded within a week.');
  await run(attachAll([recall.id], { id: 'claim_1', text: 'Rest matters' }));
  await run(attachAll([recall.id], { id: 'claim_2', text: 'Dozing strengthens memory' }));
  await run(attachAll([faded.id], { id: 'claim_2' }, 'rebuts'));
  Object.assign(world, { models, service, scope: { level: 'theme', sessionId: session.id, themeId: theme.id } });
});
afterEach(() => world.models.close());

const asking = (text, service = undefined) => ask({ service, finder: createFinder() }, { text, scope: world.scope });
const found = async (text) => (await asking(text)).excerpts.map((each) => each.text.split(' ')[0]);

test.each([
  ['What does Birch say?', ['Coffee', 'Naps', 'Young']],
  ['what does birch say', ['Coffee', 'Naps', 'Young']],
  ['What is Birch’s view of 2021?', ['Coffee']],
  ['What is in “Why pilots doze”?', ['Naps', 'Young']],
  ['What did the Lisbon paper find?', ['Shift']],
  ['Do young people gain?', ['Young']],
  ['Summarise this theme', ['Coffee', 'Naps', 'Shift', 'Young']],
  ['Summarise the paper on caffeine', ['Coffee']],
  ['What does Müller say?', ['The']],
  ['What is in my Uncategorized theme?', ['The']],
  ['Why are there tides?', []],
])('with keywords alone, %j finds its passages', async (question, expected) => {
  expect((await found(question)).sort()).toEqual(expected);
});

test('an author is known by where the name stands, although another text has it', async () => {
  for (const question of ['what does young say', 'Young’s view?']) expect((await found(question))[0]).toBe('Shift');
});

test('a named author is not crowded out by claims, and a summary is not of the question before', async () => {
  expect(await found('What is the argument of Birch?')).not.toContain('Rest');
  expect((await found('Does Young support claim 2?')).slice(0, 3)).toEqual(['Dozing', 'Naps', 'Shift']);
  expect((await found('Summarise Birch')).sort()).toEqual(['Coffee', 'Naps', 'Young']);
  expect((await asking('Birch claims 8 hours are best. True?')).notices).toEqual([]);
});

test('objections are found by how they were filed, and an earlier question counts only for a follow-up', async () => {
  expect(await found('What are my strongest objections?')).toContain('The');
  const history = [{ ...(await asking('What delayed melatonin?')), text: 'Coffee.' }];
  const after = async (text) => (await ask({ finder: createFinder() }, { text, scope: world.scope, history })).excerpts;
  expect([await after('What does Walker say?'), await after('Why was that?')]).toMatchObject([
    [],
    [{ text: 'Coffee delayed melatonin.' }],
  ]);
});

test('a named author leads, with what fits the question first', async () => {
  expect((await found('What does Young say?'))[0]).toBe('Shift');
  expect((await found('What does Birch say of melatonin?'))[0]).toBe('Coffee');
});

test.each([
  'What speaks against claim 2?',
  'What weakens the memory claim?',
  'Objections to my second claim?',
  'What contradicts that dozing strengthens memory?',
])('%j is sent the claim and then its objections, from any theme', async (question) => {
  const { excerpts } = await asking(question, world.service);
  expect(excerpts.slice(0, 3).map(({ text, bearing }) => [text, bearing])).toEqual([
    ['Dozing strengthens memory', undefined],
    ['The gain faded within a week.', 'rebuts claim 2'],
    ['Naps improved recall.', 'supports claim 2'],
  ]);
  expect(world.models.chats().at(-1).prompt).toContain('"researcherFiledItAs":"rebuts claim 2"');
});

test('a claim that the outline lacks is named, and the user’s claim is no source of a quotation', async () => {
  expect((await asking('What supports claim 7?')).notices).toEqual(['This session’s outline has no claim 7.']);
  const answer = await asking('What supports claim 2?');
  const faultsIn = (text) =>
    readAnswer(text, answer).checks.flatMap((check) => (check.is === 'quotation' ? check.fault : []));
  expect(faultsIn('You argue “Dozing strengthens memory” [1].')).toEqual([]);
  expect(faultsIn('Birch shows “Dozing strengthens memory” [2].')).toEqual(['unfound']);
});

test('a model is asked although no passage has the question’s words', async () => {
  const answer = await asking('Are siestas any good?', world.service);
  expect([answer.isNotInLibrary, answer.text, answer.excerpts.length]).toEqual([false, 'OK', 4]);
});

test.each([
  ['[1] reports that “it did not last.” More [2].', [undefined]],
  ['[1] says “it did not last”, while [2] says “it held for years”.', [undefined, undefined]],
  ['They found that “it did not last.” [2] disagrees.', [undefined]],
  ['They found that “it did not last.” [2]', ['misattributed']],
  ['[2] reports that “it did not last.” More [1].', ['misattributed']],
  ['[1] reports that “it did not last” [2].', ['misattributed']],
])('the citation of each quotation in %j is the one that a reader would take', (text, faults) => {
  const excerpts = ['Sadly it did not last.', 'Here it held for years.'].map((words) => ({ text: words, label: 'A' }));
  const { checks } = readAnswer(text, { excerpts });
  expect(checks.filter(({ is }) => is === 'quotation').map(({ fault }) => fault)).toEqual(faults);
});
