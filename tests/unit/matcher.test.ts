import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Matcher } from '@/lib/text/matching/matcher';
import { sameWords } from '@/lib/text/matching/words';

const BEFORE = 'The trial ran for two winters in a northern town, and few volunteers left it. ';
const AFTER = ' Nobody had expected so clear a result from so small a change of habit.';

/** Takes `quote` from between BEFORE and AFTER, and looks for it in `page`. */
function revisit(quote, page, anchor = {}) {
  const match = new Matcher(page).find({ exact: quote, prefix: BEFORE, suffix: AFTER, rivals: {}, ...anchor });
  return match ? [match.state, page.slice(match.start, match.end)] : ['missing'];
}

describe('typography is no change', () => {
  test.each([
    ['He said "no" to it', 'He said « no » to it'],
    ["It's „fine“", 'It’s 「fine」'],
    ['sleep -- and mood', 'sleep—and mood'],
    ['and so on...', 'and so on…'],
    ['an efficient floor', 'an eﬃcient ﬂoor'],
    ['a café nearby', 'a cafe\u0301\u00a0\n  near\u00adby'],
    ['睡眠は記憶を助ける', '睡眠は\n記憶を 助ける'],
  ])('%s', (quote, now) => {
    expect(revisit(quote, BEFORE + now + AFTER)).toEqual(['exact', now]);
    expect(sameWords(quote, now)).toBe(true);
  });
});

describe('an edit is shown as a change, whole', () => {
  test.each([
    ['Naps improved recall by 12% in adults.', 'Naps improved recall by 2% in adults.'],
    ['Naps improved recall in adults.', 'Naps never improved recall in adults.'],
    ['Naps improved recall in adults', 'Walks improved recall in adults'],
    ['Naps improved recall in adults', 'Naps improved recall in mice'],
    ['Naps improved recall in adults', 'Naps improved recall in very young mice'],
    ['Naps improved recall in adults', 'Naps improved recall'],
    ['Long naps improved recall in adults', 'naps improved recall in adults'],
    ['12% of adults recalled more', '2% of adults recalled more'],
    ['12% of adults recalled more', '112% of adults recalled more'],
    ['12% of adults recalled more', '0.12% of adults recalled more'],
    ['12% was the mean change', '-12% was the mean change'],
    ['Recall rose by 12', 'Recall rose by 12.5'],
    ['Recall rose by 12', 'Recall rose by 120'],
    ['Recall rose by 12%', 'Recall rose by 112%'],
    ['12%', '2%'],
    ['12%', '112%'],
    ['safe for children to take', 'unsafe for children to take'],
    ['toxic at any dose', 'non-toxic at any dose'],
    ['Adults who nap can', "Adults who nap can't"],
    ['The cure is now here for all', 'The cure is nowhere for all'],
    ['The dose was 102 units', 'The dose was 10² units'],
    ['It was sold to us last year', 'It was sold to US last year'],
  ])('%s → %s', (quote, now) => {
    expect(revisit(quote, BEFORE + now + AFTER)).toEqual(['changed', now]);
    expect(sameWords(quote, now)).toBe(false);
  });
});

test('a quote edited in its place wins over the correction that repeats the old words', () => {
  const [quote, now] = ['Naps improved recall by 12% in adults.', 'Naps improved recall by 2% in adults.'];
  expect(revisit(quote, `${BEFORE}${now}${AFTER}\nWe first wrote: ${quote}`)).toEqual(['changed', now]);
});

test('a copy that was put just above the quote is not taken for it', () => {
  const quote = 'Naps improved recall in adults.';
  const page = `${BEFORE}\nIn brief: ${quote} More below.\n${quote}${AFTER}`;
  const match = new Matcher(page).find({ exact: quote, prefix: BEFORE, suffix: AFTER, rivals: {} });
  expect(match.start).toBe(page.lastIndexOf(quote));
});

test('a common word is not found again in the sentence beside its lost one', () => {
  const anchor = { prefix: `${BEFORE}In `, suffix: ` end it rained.${AFTER}`, rivals: { same: 0.3 } };
  expect(revisit('the', `${BEFORE}So the${AFTER}`, anchor)).toEqual(['missing']);
});

test('a selection that starts and ends inside words is exact', () => {
  const anchor = { prefix: `${BEFORE}Na`, suffix: `all.${AFTER}` };
  const page = `${BEFORE}Naps improved recall.${AFTER}`;
  expect(revisit('ps improved rec', page, anchor)).toEqual(['exact', 'ps improved rec']);
});

test('the words alone are located, as whole words where they can be', () => {
  const page = 'It rose by 112% at first, and by 12% later.';
  expect(new Matcher(page).find({ exact: '12%' })).toEqual({ state: 'exact', start: 33, end: 36 });
  expect(new Matcher(page).find({ exact: ' \n' })).toBeUndefined();
});

test('a deleted or replaced sentence is missing', () => {
  const quote = 'Naps improved recall by 12% in the adults.';
  expect(revisit(quote, BEFORE + AFTER)).toEqual(['missing']);
  expect(revisit(quote, `${BEFORE}Funding came from the council in the end.${AFTER}`)).toEqual(['missing']);
});

test('a quote of many pages is changed by one word, and missing once most of it is gone', () => {
  const lines = Array.from(
    { length: 2000 },
    (_, day) => `On day ${day} the group slept ${(day * 7919) % 600} minutes.`,
  );
  const quote = lines.join(' ');
  const edited = lines.with(1234, 'That day is lost.').join(' ');
  expect(revisit(quote, BEFORE + quote + AFTER)[0]).toBe('exact');
  expect(revisit(quote, BEFORE + edited + AFTER)).toEqual(['changed', edited]);
  expect(revisit(quote, BEFORE + lines.slice(0, 200).join(' ') + AFTER)).toEqual(['missing']);
});

test('changing any one word is never exact, and any slice of any text finds itself', () => {
  const sentence = fc.array(fc.stringMatching(/^[a-z0-9]{1,9}$/), { minLength: 1, maxLength: 30 });
  const edit = fc.property(sentence, fc.nat(), fc.constantFrom('1$&', '$&s', 'X'), (words, place, pattern) => {
    const index = place % words.length;
    const now = words.with(index, words[index].replace(/.+/, pattern)).join(' ');
    fc.pre(!` ${BEFORE}${now}${AFTER} `.replace(/[.,]/g, '').includes(` ${words.join(' ')} `));
    expect(revisit(words.join(' '), BEFORE + now + AFTER)[0]).not.toBe('exact');
  });
  const part = fc.string({ unit: 'grapheme', maxLength: 40 });
  const slice = fc.property(part, part, part, (prefix, middle, suffix) => {
    expect(revisit(`a${middle}z`, `${prefix}a${middle}z${suffix}`, { prefix, suffix })[0]).toBe('exact');
  });
  fc.assert(edit, { seed: 1, numRuns: 300 });
  fc.assert(slice, { seed: 1, numRuns: 300 });
});
