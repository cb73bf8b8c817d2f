import { tool } from 'ai';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { callModel } from '@/lib/ai/call-model';
import { connectService } from '@/lib/ai/connect';
import { embed } from '@/lib/ai/embed';
import { saveAccount } from '@/lib/ai/store/model-account';
import { savedService } from '@/lib/ai/store/saved-service';
import { database } from '@/lib/store/database';
import { startModelServer } from '../../support/model-server/server';

let models: Awaited<ReturnType<typeof startModelServer>>;
beforeEach(async () => {
  models = await startModelServer();
});
afterEach(() => {
  vi.useRealTimers();
  models.close();
});

const open = (provider, fields) =>
  connectService({ provider, baseUrl: models.baseUrl(provider), key: models.key, ...fields });
const ask = (service, fields, work = 'question') =>
  callModel(service, work, { system: 'Be brief.', messages: [{ role: 'user', content: 'Why nap?' }], ...fields });
const schema = z.object({ verdict: z.enum(['yes', 'no']) });
const never = new Promise(() => {});

describe.each([
  ['gemini', 'gemini-3-pro', 'gemini-3-flash', 'gemini-2.5-flash-lite'],
  ['anthropic', 'claude-opus-4-5', 'claude-sonnet-4-5', 'claude-haiku-4-5'],
  ['compatible', 'large:27b', 'small:3b', 'large:27b'],
])('%s', (provider, strongest, second, cheapest) => {
  test('streams from the strongest model, and gives light work, images, JSON and tools their due', async () => {
    const service = await open(provider);
    const text = 'Naps improve recall in every age group that was studied.';
    const heard = [];
    models.next(text, { json: { verdict: 'yes' } }, { toolCalls: [{ name: 'save', input: { verdict: 'no' } }] });
    expect(await ask(service, { onText: (soFar) => heard.push(soFar) })).toMatchObject({ text, model: strongest });
    expect(heard.length).toBeGreaterThan(1);

    const content = [{ type: 'image', image: Uint8Array.of(1, 2, 3), mediaType: 'image/png' }];
    const light = await ask(service, { schema, messages: [{ role: 'user', content }] }, 'light');
    expect(light).toMatchObject({ value: { verdict: 'yes' }, model: cheapest });
    expect(models.chats().at(-1)).toMatchObject({ images: ['AQID'], schema: { type: 'object' } });

    const { toolCalls } = await ask(service, { tools: { save: tool({ inputSchema: schema }) } });
    expect(toolCalls).toMatchObject([{ toolName: 'save', input: { verdict: 'no' } }]);
  });

  test.each([{ error: 'rateLimit' }, { error: 'overloaded' }, { text: 'Half', errorInStream: 'overloaded' }])(
    'rests a model after %o, says so, and returns to it later',
    async (reply) => {
      const service = await open(provider);
      models.next(reply);
      expect(await ask(service)).toMatchObject({
        text: 'OK',
        model: second,
        fallback: expect.stringContaining(strongest),
      });
      expect((await ask(service)).model).toBe(second);
      vi.setSystemTime(Date.now() + 31_000);
      expect(await ask(service)).toMatchObject({ model: strongest, fallback: undefined });
    },
  );

  test.each([
    [{ blocked: true }, 'blocked'],
    [{ text: 'Half', cutShort: true }, 'cut-short'],
    [{ text: 'Half', tooLong: true }, 'cut-short'],
    [{ text: '' }, 'malformed'],
    [{ text: 'No JSON' }, 'malformed'],
    [{ json: { verdict: 'perhaps' } }, 'malformed'],
    [{ error: 'badKey' }, 'bad-key'],
    [{ error: 'badRequest' }, 'refused'],
  ])('stops at %o', async (reply, kind) => {
    const service = await open(provider);
    models.answer = () => reply;
    await expect(ask(service, { schema })).rejects.toMatchObject({ kind });
  });

  test('says when the key is wrong, the address is wrong, or the server is gone', async () => {
    await expect(open(provider, { key: 'wrong' })).rejects.toMatchObject({ kind: 'bad-key' });
    await expect(open(provider, { baseUrl: new URL(models.baseUrl(provider)).origin })).rejects.toThrow('base URL');
    const service = await open(provider);
    models.close();
    await expect(ask(service)).rejects.toMatchObject({ kind: 'unreachable' });
  });

  test('can be cancelled, and gives up on a silent stream', async () => {
    const service = await open(provider);
    models.answer = () => ({ text: 'Naps', hold: never });
    const cancel = new AbortController();
    await expect(ask(service, { signal: cancel.signal, onText: () => cancel.abort() })).rejects.toMatchObject({
      name: 'AbortError',
    });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const onText = () => setImmediate(() => vi.advanceTimersByTime(301_000));
    await expect(ask(service, { onText })).rejects.toMatchObject({ kind: 'timed-out' });
  });
});

test.each([
  ['2026-07-01T20:00:00Z', '2026-07-02T07:00:00Z'],
  ['2026-11-01T07:30:00Z', '2026-11-02T08:00:00Z'],
])('a daily quota spent at %s rests its model until midnight Pacific, in storage', async (time, midnight) => {
  await saveAccount((await open('gemini')).account, []);
  vi.setSystemTime(time);
  models.next({ error: 'dailyQuota' });
  await ask(await savedService());
  expect(await (await savedService()).rests.list()).toMatchObject([
    { model: 'gemini-3-pro', until: Date.parse(midnight) },
  ]);
});

test('drops what the key cannot use, and mentions it only for a forced model', async () => {
  const service = await open('gemini');
  models.failing = { 'gemini-3-pro': 'noAccess', 'gemini-3-flash': 'notFound' };
  expect(await ask(service)).toMatchObject({ model: 'gemini-2.5-flash', fallback: undefined });
  service.account.forcedModel = 'gemini-3-pro';
  expect((await ask(service)).fallback).toBe('gemini-3-pro is not open to this key, so gemini-2.5-flash answered.');
  models.answer = () => ({ error: 'rateLimit' });
  await expect(ask(service)).rejects.toThrow(/Every model is resting.*try again at/);
});

test.each([
  ['gemini', 'billing', /region or billing/],
  ['gemini', 'forbidden', /did not accept the key/],
  ['gemini', 'unauthenticated', /did not accept the key/],
  ['compatible', 'billing', /billing/],
  ['compatible', 'origin', /OLLAMA_ORIGINS/],
])('testing a key names the cause of %s’s %s', async (provider, error, message) => {
  models.next({ error });
  await expect(open(provider)).rejects.toThrow(message);
});

test('a local server needs no key, and one with no model says what to do', async () => {
  models.key = '';
  expect((await open('compatible')).outcome).toContain('It works');
  models.lists.compatible = [];
  await expect(open('compatible')).rejects.toThrow('ollama pull');
});

test('searches the web where it can, and otherwise answers without', async () => {
  const service = await open('gemini');
  const grounding = { groundingChunks: [{ web: { uri: 'https://example.org/r', title: 'example.org' } }] };
  models.next({ text: 'Yes', grounding }, { error: 'searchQuota' }, 'Unchecked');
  expect(await ask(service, { searchesWeb: true })).toMatchObject({ grounding });
  expect(await ask(service, { searchesWeb: true })).toMatchObject({ model: 'gemini-3-pro', grounding: undefined });
  expect(models.chats().map(({ searchesWeb }) => searchesWeb)).toEqual([false, true, true, false]);
});

test.each(['gemini-2.5-flash', 'gemini-3-pro'])('%s searches the web for a reply in JSON too', async (forcedModel) => {
  const service = await open('gemini');
  service.account.forcedModel = forcedModel;
  const grounding = { groundingChunks: [{ web: { uri: 'https://example.org/r', title: 'example.org' } }] };
  models.next({ text: '```json\n{"verdict": "no"}\n```', grounding }, { text: 'I found much.', grounding });
  expect(await ask(service, { searchesWeb: true, schema })).toMatchObject({ value: { verdict: 'no' }, grounding });
  models.next({ json: { verdict: 'yes' } });
  expect(await ask(service, { searchesWeb: true, schema })).toMatchObject({
    value: { verdict: 'yes' },
    grounding: undefined,
  });
});

test.each(['gemini', 'compatible'])('%s’s vectors have length one', async (provider) => {
  const service = await open(provider);
  const texts = Array.from({ length: 101 }, (_, index) => `Naps and recall ${index}`);
  const vectors = await embed(service, { model: service.account.embeddingModels[0], texts, as: 'document' });
  expect(vectors).toHaveLength(101);
  expect(Math.hypot(...vectors[100])).toBeCloseTo(1);
});

test('the key is stored encrypted, under a lock that cannot be exported', async () => {
  await saveAccount((await open('gemini')).account, []);
  const { sealedKey, settings } = await database.modelAccount.get('account');
  expect(JSON.stringify(settings) + Buffer.from(sealedKey.bytes)).not.toContain(models.key);
  expect(sealedKey.lock.extractable).toBe(false);
  expect((await savedService()).account.key).toBe(models.key);
});
