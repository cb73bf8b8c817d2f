import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSessionJson } from '@/lib/exchange/read/read-session-json';
import { FORMATS } from '@/lib/exchange/write/formats';
import { ROW_SCHEMAS } from '@/lib/model/tables';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { jsonPieces } from '@/lib/text/json-pieces';
import { parseJson } from '@/lib/text/parse-json';

const READ_AT = '2026-05-01T00:00:00.000Z';
const read = (file) => readSessionJson(file, READ_AT);

const capture = (id, fields) => ({
  id,
  text: 'Naps improved recall.',
  weight: 'green',
  theme: 'Sleep',
  subtopic: 'Memory',
  source_url: 'https://example.org/naps',
  source_title: 'On naps',
  timestamp: '2026-04-29T14:32:00Z',
  connections: [],
  flagged: false,
  ...fields,
});

const FILE = {
  session_id: 'session_20260429_x7k2',
  created_at: '2026-04-29T12:00:00Z',
  last_updated: '2026-04-29T16:00:00Z',
  themes: [{ id: 'theme_a1', name: 'Sleep', subtopics: ['Memory', 'Mood'] }],
  captures: [capture('cap_001', { connections: ['cap_002'] }), capture('cap_002', { connections: ['cap_001'] })],
  connections: [
    { from_id: 'cap_001', to_id: 'cap_002', relationship: 'contradicts', created_at: '2026-04-29T15:00:00Z' },
  ],
};

test("another program's file comes back with its ids and values, as valid rows", () => {
  const { contents, skipped } = read(FILE);
  expect(skipped).toEqual([]);
  expect(toSessionJson(contents)).toMatchObject(FILE);
  for (const table of ['themes', 'subtopics', 'captures', 'connections']) {
    expect(contents[table].map((row) => ROW_SCHEMAS[table].parse(row))).toEqual(contents[table]);
  }
});

test.each([
  [{ weight: ' GREEN', theme: 'sleep ', kind: null, page: null, source_id: '' }],
  [{ flagged: 'False', model_written: 0 }],
  [{ timestamp: '2026-04-29T16:32:00+02:00' }],
  [{ timestamp: '2026-04-29 14:32:00.000000' }],
  [{ flagged: undefined, connections: null, extra: { field: 1 } }],
])('a capture written with %j is the same capture', (fields) => {
  const captures = [capture('cap_001', fields), FILE.captures[1]];
  expect(read({ ...FILE, captures })).toEqual(read(FILE));
});

test.each([
  [3, { page: 3 }],
  ['3', { page: 3 }],
  ['xii', { page: null, page_label: 'xii' }],
  [0, { page: null }],
])('the page %j never costs the quote', (page, expected) => {
  expect(toSessionJson(read({ captures: [capture('cap_001', { page })] }).contents).captures).toMatchObject([expected]);
});

test('what a file leaves out is filled in, and a bad row is named by its number', () => {
  const { contents, skipped } = read({
    captures: [
      { id: 1, text: 'Bare', connections: [2] },
      capture(2),
      capture(2),
      capture(2, { text: 'Another quote under the same id' }),
      capture(5, { weight: 'blue' }),
      capture(6, { timestamp: '2026-02-30' }),
    ],
    connections: [{ from_id: 1, to_id: 5, relationship: 'rebuts' }],
  });
  expect(skipped).toEqual(
    [/^Capture 3/, /^Capture 5: weight/, /^Capture 6: timestamp/, /^Connection 1.*no capture 5/].map((line) =>
      expect.stringMatching(line),
    ),
  );
  const session = toSessionJson(contents);
  expect(session.captures.map(({ id }) => id)).toEqual(['2', '2_row4', '1']);
  expect(session.captures[2]).toMatchObject({ weight: 'neutral', theme: 'Uncategorized', subtopic: 'General' });
  expect(session.connections).toMatchObject([{ from_id: '1', to_id: '2', relationship: 'see also' }]);
});

test.each([
  [JSON.stringify(FILE).slice(0, 200), /cut short/],
  ['{"bookmarks":[]}', /not session JSON.*captures/],
  [JSON.stringify({ ...FILE, format_version: 2 }), /newer ARGUS/],
  [`{"captures":[],"sources":[{"csl":{"type":"book","deep":${'['.repeat(9000)}${']'.repeat(9000)}}}]}`, /nested/],
])('a truncated, foreign, newer or absurdly nested file is refused (%#)', (text, cause) => {
  expect(() => readSessionJson(parseJson(text), READ_AT)).toThrow(cause);
});

test('any text survives the export for a model, and the file written in pieces', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary' }), { maxLength: 450, size: 'max' }), (texts) => {
      const captures = texts.map((text, index) => capture(`cap_${1000 + index}`, { text }));
      const { contents } = read({ ...FILE, captures, connections: [] });
      const again = read(parseJson(FORMATS.json.write(contents, { exportedAt: READ_AT })));
      expect(again.contents.captures.map(({ text }) => text)).toEqual(texts);
      const session = toSessionJson(contents);
      expect([...jsonPieces(session)].join('')).toBe(`${JSON.stringify(session, null, 2)}\n`);
    }),
    { seed: 1, numRuns: 15 },
  );
});
