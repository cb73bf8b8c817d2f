import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SearchIndex } from '@/lib/search/search-index';
import { around, findMatches, joinSpans } from '@/lib/text/search/matches';
import { parseQuery } from '@/lib/text/search/query';

function put(index, id, text, fields = {}) {
  const row = { id, text, title: '', sessionId: 'one', createdAt: id.padStart(4, '0'), ...fields };
  index.apply({ table: 'captures', id, row });
}

function indexOf(...texts) {
  const index = new SearchIndex();
  for (const [id, text] of texts.entries()) put(index, String(id), text);
  return index;
}

const find = (index, text, more = {}) => index.search({ text, filter: {}, limit: 1000, ...more }).ids;
const marks = (text, query) =>
  joinSpans(findMatches(text, parseQuery(query))).map(({ start, end }) => text.slice(start, end));

test.each([
  ['neuro', 'On neuroplasticity', 'neuroplasticity'],
  ['studies', 'She studied it', 'studied'],
  ['hoping', 'We hope so', 'hope'],
  ['resume', 'Un Résumé', 'Résumé'],
  ['résumé', 'Un re\u0301sume\u0301', 're\u0301sume\u0301'],
  ['strasse', 'Die Straße', 'Straße'],
  ['lodz', 'W Łódź', 'Łódź'],
  ['istanbul', 'İstanbul', 'İstanbul'],
  ['efficient', 'An eﬃ\u00adcient way', 'eﬃ\u00adcient'],
  ["don't", 'They don’t know', 'don’t'],
  ['long-term', 'Long term memory', 'Long term'],
  ['"naps help"', 'Naps\nhelp. Naps', 'Naps\nhelp'],
  ['“naps he', 'Naps help', 'Naps help'],
  ['记忆', '睡眠改善记忆力。', '记忆'],
  ['眠', '睡眠は大切', '眠'],
  ['データ', 'このﾃﾞｰﾀは', 'ﾃﾞｰﾀ'],
  ['mri', '使用MRI扫描', 'MRI'],
  ['기억', '기억을 돕는다', '기억을'],
  ['ΛΟΓΟΣ', 'ο λόγος', 'λόγος'],
  ['كتب', 'كَتَبَ الولد', 'كَتَبَ'],
  ['constructor', 'A constructor', 'constructor'],
])('%s finds and marks its words in "%s"', (query, text, marked) => {
  expect(find(indexOf('Something else', text), query)).toEqual(['1']);
  expect(marks(text, query)).toEqual([marked]);
});

test.each([
  ['"help naps"', 'Naps help'],
  ['"nap"', 'Naps help'],
  ['naps harm', 'Naps help'],
  ['记忆', '忆记'],
  ['かき', 'がき'],
  ['art', 'A start'],
])('%s does not find "%s"', (query, text) => expect(find(indexOf(text), query)).toEqual([]));

test('whole words come before beginnings, words side by side before others, and the newest among equals', () => {
  const index = indexOf('modern art', 'art is modern', 'art was modern', 'a modern article');
  expect(find(index, 'art modern')).toEqual(['2', '1', '0', '3']);
  expect(find(index, 'modern art')).toEqual(['0', '2', '1', '3']);
  expect(index.search({ text: 'modern art', filter: {}, limit: 1 })).toEqual({ ids: ['0'], total: 4 });
});

test('words may be spread over quote, author and note, but a phrase stays within one field', () => {
  const index = new SearchIndex();
  put(index, '1', 'Naps help', { sourceId: 'src', weight: 'red' });
  const csl = { title: 'Rest', author: [{ given: 'Ann', family: 'Author' }] };
  index.apply({ table: 'sources', id: 'src', row: { id: 'src', csl, urls: [] } });
  index.apply({ table: 'privateNotes', id: 'note', row: { id: 'note', sourceId: 'src', text: 'Doubtful' } });
  expect(find(index, 'naps "ann author" doubt')).toEqual(['1']);
  expect(find(index, '"rest ann"')).toEqual([]);
  expect(find(index, 'naps', { sessionId: 'other' })).toEqual([]);
  expect(find(index, 'naps', { filter: { weights: ['green'] } })).toEqual([]);
});

test('a library large enough for postings finds phrases and prefixes among old and new captures', () => {
  const index = indexOf('rare words first', 'common words '.repeat(120_000), 'words rare');
  expect(find(index, '"rare wor')).toEqual(['0']);
  put(index, '3', 'new rare words');
  expect(find(index, '"rare wor')).toEqual(['3', '0']);
  expect(find(index, '"words common"')).toEqual(['1']);
  expect(find(index, '"common words rare"')).toEqual([]);
  expect(find(index, 'n')).toEqual(['3']);
});

test('an excerpt starts and ends at whole words', () => {
  const text = `${'before '.repeat(20)}match${' after'.repeat(30)}`;
  expect(around(text, { start: 140, end: 145 })).toMatch(/^…(before )+match( after)+…$/);
  const formula = `$${'x + '.repeat(40)}y$`;
  const start = formula.length + 4;
  expect(around(`So ${formula} is ${formula} too`, { start, end: start + 2 })).toBe(`…${formula} is ${formula}…`);
});

test('after any edits and saves, the index finds just the texts in which every clause is marked', () => {
  const piece = fc.constantFrom('nap ', 'naps ', 'Napping', ' é ', 'e', '-', '睡', '眠', '"', ' ');
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));
  const edit = fc.record({ id: fc.nat(5).map(String), text: fc.option(text), saves: fc.boolean() });
  fc.assert(
    fc.property(fc.array(edit), text, (edits, query) => {
      let index = new SearchIndex();
      const texts = new Map();
      for (const { id, text, saves } of edits) {
        texts.set(id, text);
        if (text === null) index.apply({ table: 'captures', id });
        else put(index, id, text);
        if (saves) index = new SearchIndex(structuredClone(index.save()));
      }
      const clauses = parseQuery(query);
      const isFound = (text) => text !== null && clauses.every((clause) => findMatches(text, [clause]).length > 0);
      const expected = [...texts.keys()].filter((id) => isFound(texts.get(id)));
      expect(find(index, query).sort()).toEqual(expected.sort());
    }),
    { seed: 4, numRuns: 500 },
  );
});
