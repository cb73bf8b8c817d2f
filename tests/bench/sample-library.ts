import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { copyId, textId } from '@/lib/model/copy';
import { WEIGHTS } from '@/lib/model/weight';
import { writeWholeText } from '@/lib/model/whole-text';
import { backupEnd, backupHeader, backupLine, partLine } from '@/lib/sync/backup';

const COMMON = 'the of and to in a is that for it as with was on are by this not from at or were which an be'.split(
  ' ',
);
const SYLLABLES = 'ba con de ex fi gra hy in ko lu mem nor ob pre qua re sta ter un vo wel xi yo zen tion al'.split(
  ' ',
);

/** Text with the statistics of prose: 40,000 words whose frequencies fall as Zipf's law says. It is seeded. */
export function createProse(seed) {
  const [numbers] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(2 ** 30))), { seed, numRuns: 1 });
  const random = () => numbers.next().value / 2 ** 30;
  const syllable = () => SYLLABLES[Math.floor(random() * SYLLABLES.length)];
  const vocabulary = [
    ...COMMON,
    ...Array.from({ length: 40_000 }, (_, rank) => Array.from({ length: 2 + (rank % 3) }, syllable).join('')),
  ];
  const word = () => vocabulary[Math.floor(vocabulary.length ** random()) - 1];
  const words = (count) => Array.from({ length: count }, word).join(' ');
  return {
    random,
    word,
    words,
    sentence: () => `${words(12 + Math.floor(random() * 16)).replace(/./, (first) => first.toUpperCase())}.`,
  };
}

const timeOf = (number) => new Date(Date.UTC(2024, 0, 1) + number * 600_000).toISOString();

/**
 * The rows and then the files of a library: ten sessions of equal size, the first active, with a source to every ten captures.
 * With `textWords`, each source has a kept page of so many words, and `onText` hears of its paragraphs.
 */
export function* sampleLibrary(captureCount, { textWords = 0, onText = undefined } = {}) {
  const { words, sentence } = createProse(1);
  const numbers = (count) => Array(count).keys();
  const line = (table, row) => ({ table, row });
  const placeOf = (number) => ({ sessionId: `session_${number % 10}`, themeId: `theme_${number % 50}` });
  const urlOf = (number) => `https://example.org/articles/${number}`;

  for (const n of numbers(10))
    yield line('sessions', { id: `session_${n}`, name: words(3), createdAt: timeOf(0), updatedAt: timeOf(0) });
  for (const n of numbers(50)) yield line('themes', { ...placeOf(n), id: `theme_${n}`, name: `Theme ${n}`, order: n });
  for (const n of numbers(150))
    yield line('subtopics', { ...placeOf(n), id: `sub_${n}`, name: `Subtopic ${n}`, order: n });
  yield line('position', { id: 'position', sessionId: 'session_0', themeIdBySession: {}, subtopicIdByTheme: {} });
  const titles = Array.from({ length: captureCount / 10 }, () => words(8));
  for (const [n, title] of titles.entries()) {
    const csl = { type: 'webpage', title, author: [{ family: words(1) }] };
    yield line('sources', {
      id: `src_${n}`,
      kind: 'web',
      citeKey: `key${n}`,
      csl,
      keys: [`url:${urlOf(n)}`],
      urls: [urlOf(n)],
      createdAt: timeOf(n * 10),
    });
  }
  for (const n of numbers(captureCount)) {
    const source = Math.floor(n / 10);
    const [before, text, after] = [sentence(), `${sentence()} ${sentence()}`, sentence()];
    yield line('captures', {
      ...placeOf(source),
      id: `cap_${n}`,
      subtopicId: `sub_${source % 150}`,
      sourceId: `src_${source}`,
      kind: 'quote',
      text,
      weight: WEIGHTS[n % 3],
      flagged: false,
      modelWritten: false,
      createdAt: timeOf(n),
      url: urlOf(source),
      title: titles[source],
      pageKey: urlOf(source),
      locator: { kind: 'web' },
      anchor: { version: 1, exact: text, prefix: before.slice(-32), suffix: after.slice(0, 32) },
      context: { before, after },
    });
  }
  const files = [];
  const fileOf = (bytes) => {
    const hash = createHash('sha256').update(bytes).digest('hex');
    files.push([hash, bytes]);
    return { hash, size: bytes.length };
  };
  const texts = [];
  for (const [n, title] of textWords ? titles.entries() : []) {
    // A sentence has 19.5 words on average.
    const paragraphs = Array.from({ length: Math.round(textWords / 117) }, () =>
      Array.from({ length: 6 }, sentence).join(' '),
    );
    onText?.(n, paragraphs);
    const page = fileOf(Buffer.from(`<!doctype html><article><p>${paragraphs.join('<p>')}</article>`));
    const [id, createdAt] = [copyId(page), timeOf(n * 10)];
    yield line('copies', {
      ...page,
      id,
      type: 'text/html',
      sourceId: `src_${n}`,
      url: urlOf(n),
      name: '',
      title,
      createdAt,
    });
    const text = fileOf(
      writeWholeText({ text: paragraphs.join('\n\n'), places: [{ start: 0, locator: { kind: 'web' } }] }, id),
    );
    texts.push({ ...text, id: textId(text), copyId: id, words: textWords, createdAt });
  }
  for (const text of texts) yield line('texts', text);
  for (const [hash, bytes] of files) yield { hash, bytes };
}

export function* sampleBackup(captureCount, options = undefined) {
  let entries = 0;
  yield backupHeader();
  for (const { table, row, hash, bytes } of sampleLibrary(captureCount, options)) {
    entries += 1;
    yield table ? backupLine({ table, id: row.id, row }) : partLine(hash, bytes);
  }
  yield backupEnd(entries, timeOf(captureCount));
}
