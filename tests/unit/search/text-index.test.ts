import fc from 'fast-check';
import { expect, test } from 'vitest';
import { passagesFor } from '@/lib/search/rank-passages';
import { textsMatching, wordsMatching } from '@/lib/search/search-texts';
import { TextLibrary } from '@/lib/search/text-library';
import { findMatches } from '@/lib/text/search/matches';
import { parseQuery } from '@/lib/text/search/query';
import { SegmentWriter, TextSegment } from '@/lib/text/search/text-segment';
import { asTextsAreSearched } from '@/lib/text/search/window-scores';
import { keysOf, searchWordsOf } from '@/lib/text/search/words';
import { sentencesOver } from '@/lib/text/sentences';

/** Each text's name is its id, and its words are those of `texts` under that name. */
function createStorage(texts) {
  const segments = new Map();
  const reads = [];
  return {
    segments,
    reads,
    async read({ name }) {
      reads.push(name);
      return { text: texts[name], places: [{ start: 0, locator: { kind: 'web' } }] };
    },
    segmentIds: async () => [...segments.keys()],
    readSegment: async (id) => segments.get(id),
    saveSegment: async (id, bytes) => void segments.set(id, bytes.buffer),
    deleteSegment: async (id) => void segments.delete(id),
  };
}

const listing = (names) => names.map((name) => ({ name, id: name, sourceId: name, createdAt: '2026' }));

async function libraryOf(texts, storage = createStorage(texts)) {
  const library = new TextLibrary(storage);
  await library.open(listing(Object.keys(texts)));
  await library.complete();
  return library;
}

const matching = (library, query) => textsMatching(library, parseQuery(query), () => true);
const namesFor = (library, query) => matching(library, query).map(({ listed }) => listed.name);

async function wordsFor(library, query) {
  const [best] = matching(library, query);
  return (await wordsMatching(library, best, parseQuery(query), 10)).map(({ text }) => text);
}

const FILLER = 'Something quite different is said here at some length. ';

test('a segment gives back the position of every word, however far apart they are', () => {
  const word = fc.constantFrom('a', 'naps', 'é', '眠', 'x'.repeat(50), `far ${'pad '.repeat(17_000)}far`);
  fc.assert(
    fc.property(fc.array(word, { maxLength: 6 }), (words) => {
      const writer = new SegmentWriter();
      writer.add('text', words.join(' '));
      const segment = new TextSegment(writer.finish().buffer);
      const keys = keysOf(words.join(' '));
      for (const key of new Set(keys)) {
        const expected = keys.flatMap((other, position) => (other === key ? position : []));
        const positions = new Uint32Array(expected.length + 1);
        expect(segment.writePositions(segment.wordOf(key), positions, 1)).toBe(positions.length);
        expect(positions.subarray(1).join()).toBe(expected.join());
      }
      expect(segment.wordOf('absent')).toBe(-1);
    }),
    { seed: 5, numRuns: 25 },
  );
});

test('each word is in the window that has its characters, also beside windows that have no word', () => {
  const piece = fc.constantFrom('naps ', '\n\n', '\f\n', FILLER.repeat(20), '- '.repeat(1000));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = `Naps ${pieces.join('')}`;
      const writer = new SegmentWriter();
      writer.add('text', text);
      const segment = new TextSegment(writer.finish().buffer);
      const misplaced = searchWordsOf(text).filter(({ start }, index) => {
        // The empty word follows each stretch.
        const span = segment.spanOf(segment.windowAt(index + text.slice(0, start).split('\f').length - 1));
        return start < span.start || start >= span.end;
      });
      expect(misplaced).toEqual([]);
    }),
    { seed: 5, numRuns: 40 },
  );
});

test('a text has the same words with and without their places, in ASCII and beyond', () => {
  const beyond = fc.constantFrom(...'’—…‧é眠İK\u00a0\u00ad\u0301\u200d\ufeff');
  const unit = fc.oneof(
    { arbitrary: fc.string({ unit: 'binary-ascii', minLength: 1, maxLength: 1 }), weight: 9 },
    beyond,
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(keysOf(text)).toEqual(searchWordsOf(text).map(({ key }) => key));
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test('short texts are found just where every clause would be marked, and each hit has a mark', async () => {
  const piece = fc.constantFrom(
    'nap ',
    'naps ',
    'Napping',
    ' é ',
    'e',
    '-',
    '睡',
    '眠',
    '"',
    ' ',
    '. ',
    'study ',
    'studies ',
  );
  const text = fc.array(piece, { maxLength: 10 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.asyncProperty(fc.array(text, { maxLength: 5 }), text, async (texts, query) => {
      const library = await libraryOf({ ...texts });
      const clauses = asTextsAreSearched(parseQuery(query));
      const has = (words) => clauses.length > 0 && clauses.every((clause) => findMatches(words, [clause]).length > 0);
      expect(namesFor(library, query).sort()).toEqual(Object.keys(texts).filter((name) => has(texts[name])));
      if (texts.some(has)) expect((await wordsFor(library, query)).map(has)).toEqual([true]);
    }),
    { seed: 6, numRuns: 400 },
  );
});

test('words must share a passage, unless they stand side by side, as any sentence of a text does', async () => {
  const sentences = Array.from(
    { length: 60 },
    (_, number) => `Trial ${number} of the long study went on, and on, with no end`,
  );
  const library = await libraryOf({
    apart: `Zeppelins fly. ${FILLER.repeat(40)}Submarines dive.`,
    runOn: sentences.join(' '),
  });
  expect(namesFor(library, 'zeppelin submarine')).toEqual([]);
  for (const sentence of sentences)
    expect(namesFor(library, `${sentence} Trial`.replace(/(?<=59.*) Trial/, ''))).toEqual(['runOn']);
});

test('no phrase runs from the running text into a footnote, or from one text into the next', async () => {
  const library = await libraryOf({ first: 'Naps do\fnot help', second: 'anyone' });
  expect(['"naps do"', '"do not"', '"help anyone"'].map((query) => namesFor(library, query))).toEqual([
    ['first'],
    [],
    [],
  ]);
});

test('words side by side come first, and a hit is the whole sentence that has them', async () => {
  const library = await libraryOf({
    apart: 'Recall, unlike the nap, was short.',
    together: `${FILLER}As Oak et al. (2019) show in Fig. 3, a short nap helps. ${FILLER}`,
  });
  expect(namesFor(library, 'short nap')).toEqual(['together', 'apart']);
  expect(await wordsFor(library, 'short nap')).toEqual(['As Oak et al. (2019) show in Fig. 3, a short nap helps.']);
});

test.each([
  ['It was 37 °C. Then it fell.', ['It was 37 °C.', 'Then it fell.']],
  ['J. R. Oak said so. “Why?” Nobody knew', ['J. R. Oak said so.', '“Why?”', 'Nobody knew']],
  ['A heading\n\nBy Oak et al.\n\nSo $a. B$ holds.', ['A heading', 'By Oak et al.', 'So $a. B$ holds.']],
  ['眠る。起きる。', ['眠る。', '起きる。']],
])('the sentences of %j', (text, expected) => {
  expect(sentencesOver(text, { start: 0, end: text.length }).map(({ start, end }) => text.slice(start, end))).toEqual(
    expected,
  );
});

test('a question finds the passage that speaks of it, and not the reference that is titled so', async () => {
  const reference = (name) => `${name} AB, Elm C, Ash DE. Naps and recall in adults. J Sleep. 2019;12(3):45–67. `;
  const library = await libraryOf({
    paper: `${FILLER.repeat(20)}\n\nAfter a nap, adults recalled more.\n\n${FILLER.repeat(20)}\f${['Oak', 'Fir', 'Yew'].map(reference).join('')}`,
  });
  const found = await passagesFor(library, 'Do naps help recall in adults?', {
    isWanted: () => true,
    limit: 5,
    perSource: 5,
  });
  expect(found.map(({ text }) => [text.includes('adults recalled more'), text.includes('J Sleep')])).toEqual([
    [true, false],
  ]);
});

test('a stored index opens without reading a text, stays a few segments as texts come one by one, and mends itself', async () => {
  const texts = {};
  const storage = createStorage(texts);
  for (let number = 0; number < 40; number++) {
    texts[`text${number}`] = `Naps help ${number}.`;
    await libraryOf(texts, storage);
  }
  expect(storage.segments.size).toBeLessThan(8);
  storage.reads.length = 0;
  expect(namesFor(await libraryOf(texts, storage), 'naps')).toHaveLength(40);
  expect(storage.reads).toEqual([]);

  const [id, bytes] = [...storage.segments][0];
  storage.segments.set(id, bytes.slice(0, -8));
  delete texts.text39;
  expect(namesFor(await libraryOf(texts, storage), 'naps').sort()).toEqual(Object.keys(texts).sort());
});
