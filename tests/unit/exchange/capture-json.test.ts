import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CAPTURE_KINDS, captureSchema, DOUBTS } from '@/lib/model/capture';
import { locatorFrom } from '@/lib/model/locator-fields';
import { pageKey } from '@/lib/model/page-key';
import { withTagEdit } from '@/lib/model/tag';
import { WEIGHTS } from '@/lib/model/weight';
import { fromCaptureJson, toCaptureJson, writtenCaptureSchema } from '@/lib/protocol/session/capture-json';
import { socketCaptureSchema } from '@/lib/protocol/socket-writes';

const FILED = { sessionId: 'session_1', themeId: 'theme_1', subtopicId: 'sub_1' };

const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const words = fc.string({ unit: 'binary', minLength: 1 }).filter((text) => /\S/.test(text));
const page = fc.integer({ min: 1, max: 5000 });
const address = fc.oneof(fc.webUrl({ withFragments: true }), fc.constantFrom('', 'https://claude.ai/chat/1'));
const time = fc.integer({ min: 0, max: 4e9 }).map((ticks) => new Date(ticks * 500).toISOString());

const wording = some(
  {
    text: words,
    url: address,
    title: fc.string(),
    place: some({ page, lastPage: page, pageLabel: words, frameUrl: fc.webUrl() }),
    version: words,
    anchor: some({ exact: words, prefix: fc.string(), pages: fc.array(page), fingerprint: words }, ['exact']),
    context: some({ before: fc.string(), after: fc.string(), heading: words }, ['before', 'after']),
    doubt: fc.constantFrom(...DOUBTS),
  },
  ['text', 'url', 'title', 'place'],
).map(({ place, ...rest }) => ({ ...rest, pageKey: pageKey(rest.url), locator: locatorFrom(place, rest) }));

const tags = fc
  .array(words)
  .map((add) => withTagEdit({}, { add }).tags)
  .filter(Boolean);

const captures = fc
  .tuple(
    wording,
    some({ sourceId: words, tags, correction: some({ at: time, original: wording }, ['at', 'original']) }),
    fc.record({
      id: words,
      kind: fc.constantFrom(...CAPTURE_KINDS),
      weight: fc.constantFrom(...WEIGHTS),
      flagged: fc.boolean(),
      modelWritten: fc.boolean(),
      createdAt: time,
    }),
  )
  .map((parts) => Object.assign({ ...FILED }, ...parts));

const sent = (value) => JSON.parse(JSON.stringify(value));

test.each([
  ['a file', (json) => writtenCaptureSchema.parse(json)],
  // The host reads it, and then the extension reads what the host sends on.
  ['the socket', (json) => socketCaptureSchema.parse(sent(socketCaptureSchema.parse(json)))],
])('any capture comes back the same through %s', (_, read) => {
  fc.assert(
    fc.property(captures, (capture) => {
      const written = toCaptureJson(capture, () => 'Sleep', []);
      expect(fromCaptureJson(read(sent(written)), FILED)).toStrictEqual(capture);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('those captures have every field but those that stay in the library', () => {
  const drawn = new Set(fc.sample(captures, { seed: 1, numRuns: 50 }).flatMap(Object.keys));
  expect(Object.keys(captureSchema.shape).filter((field) => !drawn.has(field))).toEqual([
    'skipsFloat',
    'removedTags',
    'importedId',
  ]);
});

test.each([
  '2026-04-29T14:32:00',
  '2026-04-29 14:32:00 UTC',
  '2026-04-29 16:32:00+02',
  '2026-04-29 16:32:00 GMT+0200',
  '2026-04-29T09:02:00-05:30',
])('the socket and a file read the time %s alike', (timestamp) => {
  for (const schema of [socketCaptureSchema, writtenCaptureSchema])
    expect(schema.parse({ text: 'Naps help.', weight: 'red', timestamp }).timestamp).toBe('2026-04-29T14:32:00.000Z');
});

test.each([{ text: ' ' }, { weight: null }, { page: 0 }, { page: 'xii' }, { page_label: 'x'.repeat(5000) }])(
  'the socket refuses what a file is forgiven (%#)',
  (fields) => {
    const written = { text: 'Naps help.', weight: 'red', ...fields };
    expect([writtenCaptureSchema, socketCaptureSchema].map((schema) => schema.safeParse(written).success)).toEqual([
      true,
      false,
    ]);
  },
);
