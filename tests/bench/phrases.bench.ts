// How the draft check treats short phrases, on `documents.jsonl` (`text`) of one field. Half of the documents give a
// library, of one captured sentence each and then of their whole texts. Phrases come from the other half, or from the
// library with one word swapped, one lost, or every third swapped. None is cited.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkQuotations, libraryOfCaptures, textLibraryOf } from '../support/checking';
import { createProse } from './sample-library';

const PHRASES = 200;
const LENGTHS = [3, 4, 6, 8, 12];

export async function run(directory) {
  if (!directory) throw new Error('Give the folder that holds documents.jsonl.');
  const { random } = createProse(1);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const documents = readFileSync(join(directory, 'documents.jsonl'), 'utf8')
    .split('\n')
    .flatMap((line) => (line.trim() ? JSON.parse(line).text : []))
    .map((text) => text.split(/\s?\.\s/).filter((sentence) => /^[\p{L}, -]+$/u.test(sentence)))
    .map((sentences) => sentences.map((sentence) => sentence.trim().split(/ +/)).filter(({ length }) => length > 12))
    .filter(({ length }) => length > 0);
  const [saved, others] = [0, 1].map((half) => documents.filter((_, index) => index % 2 === half).map(pick));
  const captures = libraryOfCaptures(saved.map((words) => ({ text: words.join(' ') })));
  const wholeOf = (sentences) => ({
    text: sentences.map((words) => `${words.join(' ')}.`).join(' '),
    places: [{ start: 0, locator: { kind: 'web' } }],
  });
  const texts = await textLibraryOf(documents.filter((_, index) => index % 2 === 0).map(wholeOf));

  function phraseOf(sentences, length) {
    const words = pick(sentences);
    const start = below(words.length - length + 1);
    return words.slice(start, start + length);
  }
  const unrelated = (length) => phraseOf(others, length);
  const swapped = (length) => phraseOf(saved, length).with(below(length), pick(pick(others)));
  const shortened = (length) => phraseOf(saved, length + 1).toSpliced(1 + below(length - 1), 1);
  const reworded = (length) =>
    phraseOf(saved, length).map((word, index) => (index % 3 === 1 ? pick(pick(others)) : word));

  async function calledAltered(make, library) {
    const counts = {};
    for (const length of LENGTHS) {
      const draft = Array.from({ length: PHRASES }, () => `They write “${make(length).join(' ')}” there.`);
      const checked = await checkQuotations(draft.join('\n\n'), library);
      counts[length] = checked.filter(({ state }) => state === 'altered').length;
    }
    return counts;
  }
  const figuresOf = async (library) => ({
    unrelatedCalledAltered: await calledAltered(unrelated, library),
    swappedCalledAltered: await calledAltered(swapped, library),
    shortenedCalledAltered: await calledAltered(shortened, library),
    rewordedCalledAltered: await calledAltered(reworded, library),
  });
  return {
    captures: saved.length,
    phrases: PHRASES,
    ...(await figuresOf(captures)),
    wholeTexts: await figuresOf({ texts }),
  };
}
