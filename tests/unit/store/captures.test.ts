import { beforeEach, expect, test, vi } from 'vitest';
import { startClaim } from '@/lib/argument/store/claims';
import { setFlag, setWeight } from '@/lib/capture/store/captures';
import { stepTheme } from '@/lib/filing/store/position';
import { seedLibrary } from '@/lib/filing/store/sessions';
import { locatorAt } from '@/lib/model/locator-fields';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { socketCaptureSchema } from '@/lib/protocol/socket-writes';
import { findCaptures, getCapture } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { addSocketCapture } from '@/lib/sync/store/socket-capture';
import { captureText, freshLibrary, liveRows, run, saveText } from '../../support/library';

beforeEach(freshLibrary);

const themeNames = async () => (await currentFiling()).themes.map(({ name }) => name);
const sent = (fields) =>
  run(
    addSocketCapture(
      { text: 'Sent.', weight: 'red', timestamp: '2026-04-29T14:32:00.000Z', ...fields },
      DEFAULT_CONFIG,
    ),
  );

test('the same passage takes a new weight in its theme, and is a new capture in another', async () => {
  const anchor = { exact: 'Yes.', prefix: 'One. ', suffix: ' Two.' };
  expect((await saveText('Yes.', { anchor })).outcome).toBe('saved');
  expect((await saveText('Yes.', { anchor })).outcome).toBe('unchanged');
  expect((await saveText('Yes.', { anchor, weight: 'red' })).outcome).toBe('reweighted');
  expect((await saveText('Yes.', { anchor: { ...anchor, prefix: 'Nine. ' } })).outcome).toBe('saved');
  expect((await saveText('Yes.', { anchor, url: 'https://example.org/other' })).outcome).toBe('saved');
  await run(stepTheme(1));
  expect((await saveText('Yes.', { anchor, onlyIfNew: true })).outcome).toBe('refused');
  expect((await saveText('Yes.', { anchor })).outcome).toBe('saved');
  expect((await liveRows()).captures).toHaveLength(4);
});

test("the first session follows the user's defaults only until something has changed", async () => {
  await run(seedLibrary({ ...DEFAULT_CONFIG, default_themes: ['Sleep', 'Diet', 'sleep'] }));
  expect(await themeNames()).toEqual(['Sleep', 'Diet']);
  await run(stepTheme(1));
  await run(seedLibrary(DEFAULT_CONFIG));
  expect(await themeNames()).toEqual(['Sleep', 'Diet']);
});

test('a capture from the socket keeps its id once, and makes the theme that it names', async () => {
  await sent({ id: 'cap_1', theme: 'Sleep', subtopic: 'Mood' });
  await sent({ id: 'cap_1', text: 'Other words.' });
  await sent({ id: 'cap_2', theme: ' sleep', connections: ['cap_1', 'cap_unknown'] });
  const { captures, connections } = await liveRows();
  expect(captures).toMatchObject([{ text: 'Sent.' }, { subtopicId: captures[0].subtopicId }]);
  expect(connections).toMatchObject([{ fromId: 'cap_2', toId: 'cap_1' }]);
  expect(await themeNames()).toEqual(['Research', 'Uncategorized', 'Sleep']);
});

test('the feed pages through captures of one and the same time without losing any', async () => {
  for (let count = 0; count < 12; count += 1) await sent({ id: `cap_${count}`, weight: count % 2 ? 'red' : 'green' });
  const found = await findCaptures((await currentFiling()).session.id, { weights: ['green'] }, 5);
  expect(found.map(({ id }) => id)).toEqual(['cap_8', 'cap_6', 'cap_4', 'cap_2', 'cap_10']);
});

test('two windows that edit one capture at once both have their way', async () => {
  const { id } = await captureText('Naps help.');
  await Promise.all([run(setWeight([id], 'red')), run(setFlag([id], true))]);
  expect(await getCapture(id)).toMatchObject({ weight: 'red', flagged: true });
});

test('a full browser store refuses the capture in plain words, and changes nothing', async () => {
  const before = await liveRows();
  const { put } = IDBObjectStore.prototype;
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...row) {
    if (this.name === 'clock') throw new DOMException('No room', 'QuotaExceededError');
    return put.apply(this, row);
  });
  await expect(saveText('Naps help.')).rejects.toThrow('The browser has no room left');
  full.mockRestore();
  expect(await liveRows()).toEqual(before);
  expect((await saveText('Naps help.')).outcome).toBe('saved');
});

test("another program's capture keeps its page and the label printed on it", async () => {
  const data = socketCaptureSchema.parse({ text: 'Naps help.', weight: 'red', page: 12, page_label: 'xii' });
  await run(addSocketCapture({ ...data, id: 'cap_1', timestamp: '2026-04-29T14:32:00.000Z' }, DEFAULT_CONFIG));
  expect(await getCapture('cap_1')).toMatchObject({ locator: { page: 12, pageLabel: 'xii' } });
});

test('a capture from the socket keeps every field of session JSON, and its time means the same everywhere', async () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const [anchor, context] = [
    { exact: 'Naps help.', prefix: 'So. ' },
    { before: 'So. ', after: '' },
  ];
  const fields = { page: 3, last_page: 4, frame_url: 'https://example.org/frame', version: 'v2', anchor, context };
  const send = (more) => sent(socketCaptureSchema.parse({ text: 'Naps help.', weight: 'red', ...more }));
  await send({ ...fields, id: 'cap_1', timestamp: '2026-04-29T14:32:00' });
  await send({ id: 'cap_2', timestamp: '2026-04-29T14:32:00+02:00', anchor: 'another program’s', version: 2 });
  vi.unstubAllEnvs();
  expect(await getCapture('cap_1')).toMatchObject({
    ...{ locator: { page: 3, lastPage: 4, frameUrl: fields.frame_url }, version: 'v2', anchor, context },
    createdAt: '2026-04-29T14:32:00.000Z',
  });
  const { anchor: foreign, createdAt } = await getCapture('cap_2');
  expect([foreign, createdAt]).toEqual([undefined, '2026-04-29T12:32:00.000Z']);
});

test('words from a chatbot’s site whose turn was not seen, as when pasted, are model-written', async () => {
  const url = 'https://chatgpt.com/c/1';
  expect((await captureText('Pasted.', { url })).modelWritten).toBe(true);
  expect((await captureText('My own turn.', { url, anchor: { exact: 'My own turn.' } })).modelWritten).toBe(false);
  expect((await captureText('Pasted from an article.')).modelWritten).toBe(false);
  const claim = await run(
    startClaim('claim_1', { text: 'Naps help.', locator: locatorAt(url), metadata: { kind: 'web', url, title: '' } }),
  );
  expect(claim.origin.modelWritten).toBe(true);
});
