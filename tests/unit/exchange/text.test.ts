import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentsOfFile } from '@/lib/exchange/read/file-contents';
import { splitText } from '@/lib/text/split-text';

const read = async (content, name = 'naps.md') => (await contentsOfFile(new File([content], name))).text;
const NOTES = '# On naps\n\nNaps improved *recall* by 2*3*4 points.\n\nMood was unchanged in the café.\n';

test('the parts of any text are short enough, whole characters, and together all of it', () => {
  const pieces = fc.array(
    fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('. ', '\n\n', '。', '😀'.repeat(30))),
  );
  fc.assert(
    fc.property(pieces, fc.integer({ min: 20, max: 200 }), (made, maxLength) => {
      const text = made.join('');
      const parts = splitText(text, maxLength);
      expect(parts.every((part) => part.length <= maxLength && part.isWellFormed() && text.includes(part))).toBe(true);
      expect(parts.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    }),
    { seed: 6 },
  );
});

test('a text divides between paragraphs, or else between sentences', () => {
  expect(splitText('Naps help a lot.\n\nThey do. Mood too.', 30)).toEqual(['Naps help a lot.', 'They do. Mood too.']);
  expect(splitText('Naps help us. See e.g. the trial.', 28)).toEqual(['Naps help us.', 'See e.g. the trial.']);
  expect(splitText('昼寝は記憶を助ける。気分は変わらない。', 15)).toEqual([
    '昼寝は記憶を助ける。',
    '気分は変わらない。',
  ]);
});

test.each([
  ['a BOM', `\ufeff${NOTES}`],
  ['CRLF', NOTES.replaceAll('\n', '\r\n')],
  ['CR', NOTES.replaceAll('\n', '\r')],
  ['spare blanks', `\n\n${NOTES.replaceAll('\n\n', '  \n\n\n\n')}\n`],
  ['decomposed accents', NOTES.normalize('NFD')],
])('a file with %s is the same file', async (_, content) => {
  const clean = await read(NOTES);
  expect(clean.chunks).toEqual([
    { kind: 'chunk', order: 0, modelWritten: false, locator: { kind: 'none' }, text: NOTES.trim() },
  ]);
  expect(await read(content, 'COPY.MD')).toEqual(clean);
});

test.each([
  ['naps.md', '---\nauthor: A\ntitle: "Naps: a review"\n---\n# Intro', 'Naps: a review'],
  ['naps.md', '---\ntags: [a]\n---\n\n# On naps #\nText', 'On naps'],
  ['naps.md', 'On naps\n=======\nText', 'On naps'],
  ['naps.md', 'Text\n\n# Later', 'naps.md'],
  ['naps.txt', '# A comment', 'naps.txt'],
])('%s with %j is titled %s', async (name, content, title) => {
  expect((await read(content, name)).metadata.title).toBe(title);
});

test.each([
  [Buffer.from(NOTES, 'latin1'), 'UTF-8'],
  [Buffer.from('Naps', 'utf16le'), 'UTF-8'],
  [' \n', 'empty'],
  ['Naps\0 help', 'NUL characters'],
])('what cannot be read as it is meant is refused', (content, cause) => expect(read(content)).rejects.toThrow(cause));

test('a text above the limit is refused', () =>
  expect(read('a'.repeat(11 * 2 ** 20), 'huge.txt')).rejects.toThrow('larger than 10 MB'));
