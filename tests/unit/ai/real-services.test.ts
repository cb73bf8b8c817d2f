import { tool } from 'ai';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { callModel } from '@/lib/ai/call-model';
import { connectService } from '@/lib/ai/connect';
import { catalogueOf, modelsFor } from '@/lib/ai/ranking';
import { forceModel, modelSettings, saveAccount } from '@/lib/ai/store/model-account';
import { savedService } from '@/lib/ai/store/saved-service';
import { embeddingModelOf, recipientOf } from '@/lib/model/model-account';
import { startModelServer } from '../../support/model-server/server';

let models: Awaited<ReturnType<typeof startModelServer>>;
beforeEach(async () => {
  models = await startModelServer();
});
afterEach(() => models.close());

const open = (choices) =>
  connectService({ provider: 'compatible', baseUrl: models.baseUrl('compatible'), key: models.key }, choices);
const ask = (service, fields, work = 'question') =>
  callModel(service, work, { system: 'Be brief.', messages: [{ role: 'user', content: 'Why nap?' }], ...fields });
const schema = z.object({ verdict: z.enum(['yes', 'no']) });
const tools = { save: tool({ inputSchema: schema }) };
const called = () => [...new Set(models.chats().map(({ model }) => model))];

describe('a model that Ollama runs on its own service', () => {
  beforeEach(() => {
    models.lists.compatible = ['gpt-oss:120b-cloud', 'renamed:400b', 'small:3b', 'embed-far:latest'];
    const ollama = { remote_host: 'https://ollama.com:443' };
    models.facts = { 'renamed:400b': { ollama }, 'embed-far:latest': { ollama } };
  });

  test('gets nothing on Auto, not even when every other model fails', async () => {
    const service = await open({ embeds: true });
    await ask(service);
    models.failing['small:3b'] = 'loadFailure';
    await expect(ask(service, {}, 'light')).rejects.toThrow('more system memory');
    expect([called(), embeddingModelOf(service.account)]).toEqual([['small:3b'], undefined]);
  });

  test('gets nothing from an account that an earlier version saved', async () => {
    const { facts, ...account } = (await open()).account;
    await saveAccount({ ...account, chatModels: ['renamed:400b', 'gpt-oss:120b-cloud', 'small:3b'] }, []);
    await ask(await savedService());
    expect([called(), (await modelSettings()).facts]).toEqual([['small:3b'], facts]);
  });

  test('answers once it is chosen, is named as the recipient, and inherits no permission', async () => {
    await saveAccount((await open({ sendsTexts: true, embeds: true })).account, []);
    await forceModel('renamed:400b');
    const service = await savedService();
    expect([(await ask(service)).model, recipientOf(service.account)]).toEqual(['renamed:400b', 'ollama.com']);
    expect([service.account.sendsTexts, service.account.embeds]).toEqual([undefined, undefined]);
  });

  test('stays marked when Ollama’s own list cannot be had at the next test', async () => {
    const { account } = await open();
    models.facts = {};
    expect(modelsFor('question', (await open(account)).account)).toEqual(['small:3b']);
  });

  test('is not greeted when there is no other', async () => {
    models.lists.compatible = ['gpt-oss:120b-cloud'];
    const service = await open();
    await expect(ask(service)).rejects.toThrow('Choose a model');
    expect([service.outcome, called()]).toEqual([expect.stringContaining('another computer'), []]);
  });
});

test.each([
  ['tools', 'noTools', { tools }],
  ['schema', 'noSchema', { schema }],
])('a model that refuses %s answers without, and is not sent any again', async (ability, error, fields) => {
  await saveAccount((await open()).account, []);
  models.facts['large:27b'] = { refuses: { [ability]: error } };
  models.answer = () => ({ json: { verdict: 'yes' } });
  models.requests.length = 0;
  for (const _ of [1, 2]) expect((await ask(await savedService(), fields)).model).toBe('large:27b');
  expect(models.chats().map((chat) => !!chat.schema || chat.tools.length > 0)).toEqual([true, false, false]);
  expect(models.chats()[2].system.includes('"verdict"')).toBe(ability === 'schema');
});

test('a refusal that names no cause is tried once without tools, and not remembered', async () => {
  const service = await open();
  models.facts['large:27b'] = { refuses: { tools: 'vague' } };
  expect((await ask(service, { tools })).text).toBe('OK');
  expect(service.account.facts['large:27b'].lacks).toBeUndefined();
});

test.each([
  '<think>\nIs it {"verdict": "no"}? It is not.\n</think>\n\n{"verdict": "yes"}',
  'The template opened the tag. {"verdict": "no"}\n</think>\n{"verdict": "yes"}',
  '```json\n{"verdict": "yes"}\n```',
  'Here is {the} verdict:\n```\n{"verdict": "yes"}\n```\nAsk again {any} time.',
  'My verdict: {"verdict": "yes"}.',
])('the JSON is found in %j', async (text) => {
  const service = await open();
  models.next(text);
  expect((await ask(service, { schema })).value).toEqual({ verdict: 'yes' });
});

test('thinking aloud is in no answer, nor shown while it streams', async () => {
  const service = await open();
  const heard = [];
  models.next('<think>The user asks about naps, so I should think for a while.</think>\n\nNaps help [1].');
  expect((await ask(service, { onText: (text) => heard.push(text) })).text).toBe('Naps help [1].');
  expect(heard.filter((text) => !'Naps help [1].'.startsWith(text))).toEqual([]);
});

test.each([
  ['noCredit', 'requires more credits'],
  ['noAccess', 'does not have access'],
  ['loadFailure', 'more system memory'],
])('after %s the next model answers, and the true reason is given', async (error, reason) => {
  const service = await open();
  models.failing['large:27b'] = error;
  expect(await ask(service)).toMatchObject({ model: 'small:3b', fallback: expect.stringContaining(reason) });
  models.failing['small:3b'] = error;
  await expect(open()).rejects.toThrow(reason);
});

test('a key that has only used up its quota passes the test, and one question is not sent to every model', async () => {
  models.lists.compatible = Array.from({ length: 300 }, (_, index) => `vendor/model-${index}`);
  models.answer = () => ({ error: 'rateLimit' });
  expect((await open()).outcome).toContain('The key was accepted');
  expect(called()).toHaveLength(12);
});

test('a request that no host takes costs a model nothing, and a wrong region stops at once', async () => {
  const service = await open();
  models.next({ error: 'noHost' });
  expect((await ask(service)).fallback).toContain('image input');
  expect((await ask(service)).model).toBe('large:27b');
  models.next({ error: 'region' });
  await expect(ask(service)).rejects.toThrow('region or billing');
});

test('with no credit, the one free model among many is reached', async () => {
  models.lists.compatible = Array.from({ length: 61 }, (_, index) => `vendor/model-${index}`);
  for (const [price, model] of models.lists.compatible.entries())
    models.facts[model] = { listed: { created: price, pricing: { completion: String(price / 1e6) } } };
  const service = await open();
  models.answer = ({ model }) => (model === 'vendor/model-0' ? 'OK' : { error: 'noCredit' });
  expect((await ask(service)).model).toBe('vendor/model-0');
});

describe('models are ranked', () => {
  test.each([
    [
      'gemini-4-argon gemini-4-carbon gemini-3.1-pro-preview gemini-2.5-pro gemini-5-xenon gemini-4-neon gemini-3.8-flash gemini-2.5-flash gemini-2.5-flash-preview-09-2025 gemini-flash-latest gemini-4-hydrogen gemma-3-27b-it gemma-3n-e4b-it',
      'gemini-4-hydrogen',
    ],
    [
      'claude-fable-5-2 claude-opus-5-5 claude-opus-4-20250514 claude-sonnet-5 claude-haiku-5-5 claude-3-haiku-20240307',
      'claude-haiku-5-5',
    ],
    ['gpt-6-astra gpt-5.6-sol gpt-5.5 gpt-5.5-pro gpt-5.6-terra gpt-5-mini gpt-5.6-luna gpt-3.5-turbo', 'gpt-5.6-luna'],
    ['mistral-large-latest mistral-medium-latest pixtral-12b ministral-8b-latest', 'mistral-large-latest'],
    ['gpt-5 o3 gpt-4.1 gpt-4 o4-mini', 'o4-mini'],
    ['mixtral:8x7b deepseek-r1:32b gpt-oss:20b llama3.1 phi3:3.8b llama3.2:1b gemma3:270m', 'mixtral:8x7b'],
  ])('by name: %s', (names, cheapest) => {
    const ranked = names.split(' ');
    const catalogue = catalogueOf([...ranked, 'gemini-live-2.5-flash', 'aqa'].reverse().map((model) => ({ model })));
    expect([catalogue.chatModels, modelsFor('light', catalogue)[0]]).toEqual([ranked, cheapest]);
  });

  test('by the size that Ollama gives', async () => {
    const sizes = { 'mine:latest': '70.6B', 'llama3.1:latest': '8.0B', 'big-name-99b:latest': '494.03M' };
    models.lists.compatible = Object.keys(sizes).reverse();
    for (const [model, parameter_size] of Object.entries(sizes))
      models.facts[model] = { ollama: { details: { parameter_size } } };
    expect((await open()).account.chatModels).toEqual(Object.keys(sizes));
  });

  test('by the price and age that OpenRouter gives, and the dearest are never first', async () => {
    const listed = {
      'a/new': [15, 9],
      'b/old': [25, 2],
      'c/middling': [3, 9],
      'd/cheap': [0.4, 9],
      'e/dear': [600, 9],
    };
    models.lists.compatible = [...Object.keys(listed).reverse(), 'f/painter'];
    models.facts['f/painter'] = { listed: { architecture: { output_modalities: ['image'] } } };
    for (const [model, [price, created]] of Object.entries(listed))
      models.facts[model] = { listed: { created, pricing: { completion: String(price / 1e6) } } };
    const { account } = await open();
    expect([account.chatModels, modelsFor('light', account)[0]]).toEqual([Object.keys(listed), 'd/cheap']);
  });
});
