import { describe, expect, test } from 'vitest';
import { checkDraft } from '@/lib/critique/draft/check-draft';
import { originalsOf } from '@/lib/critique/draft/originals';
import { chunksOf } from '@/lib/exchange/read/documents';
import { createQuoting, draftOf } from '../../support/quoting';

const library = (...texts) => originalsOf(texts.map((text, index) => ({ id: `cap_${index}`, kind: 'quote', text })));
const states = (draft, ...texts) => checkDraft(draft, library(...texts)).map(({ state }) => state);

const CASES = {
  'Naps improved recall by 12% in adults and 3% in children, but the effect did not last beyond a week.': {
    exact: [
      'naps improved recall by 12% in adults,',
      '[n]aps improved recall',
      'Naps improve[d] recall',
      'improv[ing] recall by 12%',
      '[They] improved recall by 12%',
      'Naps improved recall … in adults',
      'Naps improved recall by 12% in adults. . . . [T]he effect did not last',
      'recall by [twelve]% in adults',
      'Naps **improved** [recall](https://example.org/a_(b)) by 12\\%',
      'the effect did not last [emphasis added]',
      'Naps [in the 2019 trial] improved recall',
      'the effect [does not] last beyond a week',
      '… the effect did not last …',
    ],
    altered: [
      'Naps improved recall by 21% in adults',
      'Naps improved recall by 12',
      'Naps improved recall by 1',
      'recall by 12% … in children',
      'recall by [21]% in adults',
      'recall by 1[3]% in adults',
      'recall by [-]12% in adults',
      'recall by [a lot] in adults',
      '[21%] in adults and 3% in children',
      'Naps improved recall by [21%]',
      'Naps improved recall by … [3]% in adults',
      'Naps improved recall in adults',
      'Naps improved [sic] by 12% in adults',
      'Naps improve[d] by 12% in adults',
      'Naps impair[ed] recall by 12%',
      'Naps IMPROVED recall by 12%',
      'Naps [never] improved recall',
      '[No] naps improved recall',
      'the effect did last beyond a week',
      'the effect did … last beyond a week',
      'the effect did [] last beyond a week',
      'the effect [will] last beyond a week',
      'the effect did ~~not~~ last beyond a week',
      '[It will] last beyond a week',
      'last beyond a week',
      '… beyond a week',
      'but the effect did',
      'in children, but the effect …',
      'in children, but the effect...',
      'but the effect did [persist]',
      'Naps improved recall by 12% in adults and 3% in children, but the effect did not last beyond a week, or ever',
      'the effect did not last … Naps improved recall',
    ],
    unknown: ['Coffee harms the memory of bees', 'in the', 'deep sleep'],
  },
  'The non-toxic, unsafe dye can’t fade at -2.5 degrees for twenty five days, as 1 000 tests show.': {
    exact: ["dye can't fade at −2.5 degrees", 'dye [cannot] fade', 'for twenty five days'],
    altered: [
      'toxic, unsafe dye',
      'The … toxic, unsafe dye',
      'The non-toxic, [safe] dye',
      'The non-toxic, []safe dye',
      'unsafe dye can',
      'unsafe dye can[] fade',
      'unsafe dye can fade',
      '2.5 degrees for twenty five days',
      'fade at … 5 degrees',
      'fade at -2',
      'degrees for twenty',
      'degrees for [thirty] five days',
      '000 tests show',
      'The non-toxic unsafe dye',
    ],
  },
  'The drug is safe and harmful—a “cure”, they said [12] … of sorts: 2*3*4 in snake_case.': {
    exact: [
      "harmful -- a 'cure,' they said [12] ... of sorts",
      'of sorts: 2*3*4 in snake_case',
      'sorts: 2\\*3\\*4 in snake\\_case',
    ],
    altered: [
      'The drug is [un]safe and harmful',
      'is safe and harm[less]',
      'harmful—a cure, they said',
      'The drug is[n’t] safe',
    ],
  },
  'Die Studie überzeugt nicht. Elle n’est pas fiable selon les auteurs.': {
    exact: ['Die Studie überzeugt nicht'.normalize('NFD'), "Elle n'est pas fiable"],
    altered: ['Die Studie überzeugt', 'Elle … fiable selon les auteurs', 'fiable selon les auteurs'],
  },
  '研究表明，午睡不能提高成年人的记忆力。昼寝には効果がありません。': {
    exact: ['午睡不能提高成年人的记忆力。', '研究表明……不能提高', '昼寝には効果がありません'],
    altered: ['午睡能提高成年人的记忆力', '午睡……提高成年人的记忆力', '提高成年人的记忆力', '昼寝には効果があり'],
  },
};

test.each(
  Object.entries(CASES).flatMap(([source, byState]) =>
    Object.entries(byState).flatMap(([state, quotes]) => quotes.map((quote) => [quote, state, source])),
  ),
)('“%s” is %s', (quote, state, source) => {
  expect(states(`They write: “${quote}” (p. 3).`, source)).toEqual([state]);
});

test('an altered quotation comes with the true words', () => {
  const [checked] = checkDraft('"improved recall by 21%"', library('Naps improved recall by 12% in adults.'));
  expect(checked).toMatchObject({ state: 'altered', trueWords: 'improved recall by 12%', original: { id: 'cap_0' } });
});

test('the draft may supply the negation that a quotation starts after', () => {
  expect(
    states('It is not "effective in children". It is "effective in children".', 'It is not effective in children.'),
  ).toEqual(['exact', 'altered']);
});

test.each(['No doubt', 'It is not only', 'It is not merely'])('“%s” supplies no negation', (lead) => {
  expect(states(`${lead} "effective in children".`, 'It is not effective in children.')).toEqual(['altered']);
});

test('a long omission is altered, however little is left', () => {
  const { originals } = createQuoting(1, 40);
  const source = `Naps improved the recall of adults, ${originals
    .map(({ text }) => text)
    .slice(0, 3)
    .join(' ')} and this lasted for several weeks.`;
  expect(states('"Naps improved the recall of adults, and this lasted for several weeks"', source)).toEqual([
    'altered',
  ]);
  const long = originals.map(({ text }) => text).join(' ');
  expect(states(`> ${long}\n\n> ${long.replace(originals[20].text, '')}`, long)).toEqual(['exact', 'altered']);
});

test('model-written text, notes and the user’s own turns verify nothing', () => {
  const text = 'Naps improved recall by 21% in adults.';
  const originals = originalsOf(
    [
      { id: 'chat', kind: 'quote', text, modelWritten: true },
      { id: 'note', kind: 'note', text },
    ],
    [{ id: 'turn', kind: 'turn', text }],
  );
  expect(checkDraft(`"${text}"`, originals)).toEqual([
    { quote: text, line: 1, state: 'unknown', reason: expect.stringContaining('model-written') },
  ]);
  expect(checkDraft(`"${text}"`, [...originals, ...library(text.replace('21', '12'))])[0].state).toBe('altered');
});

test('what looks like a citation is checked where the source goes on in the same way', () => {
  const source = 'Recall rose in every group (Study 2, 2019).';
  expect(
    states('> Recall rose in every group (Study 2, 2019).\n\n> Recall rose in every group (Study 3, 2019).', source),
  ).toEqual(['exact', 'altered']);
  expect(states("'The students' scores fell for girls' and boys", "The students' scores rose for girls")).toEqual([
    'altered',
  ]);
});

test.each([1, 2, 3])('honest quoting is exact and every alteration is caught (seed %i)', (seed) => {
  const { originals, honest, altered } = createQuoting(seed, 300);
  for (const [make, state] of [
    [honest, 'exact'],
    [altered, 'altered'],
  ]) {
    const quotations = Array.from({ length: 250 }, make);
    const checked = checkDraft(draftOf(quotations), originals);
    const found = checked.map((each, index) => ({ ...quotations[index], state: each.state, id: each.original?.id }));
    expect(found).toEqual(quotations.map((quotation) => ({ ...quotation, state })));
  }
});

test('a title in quotation marks is known as a title, and words that are only like it stay unknown', () => {
  const title = 'Why a short nap is the best medicine - The Daily';
  const originals = originalsOf([{ id: 'cap_0', kind: 'quote', text: 'Mood was unchanged.', title }]);
  const draft = 'See "Why a short nap is the best medicine" and "Why a long nap is the best medicine".';
  expect(checkDraft(draft, originals)).toMatchObject([
    { state: 'exact', reason: 'These words are in its title.', original: { id: 'cap_0' } },
    { state: 'unknown' },
  ]);
});

test('a phrase of words that the library uses everywhere is no misquotation, unless a number or negation is bent', () => {
  const places = ['north', 'south', 'east', 'west', 'coast', 'hills', 'plain', 'delta'];
  const texts = [
    'The results of the survey were not clear in 12 of the villages that kept bees on thyme.',
    ...places.flatMap((one) =>
      places.map((other) => `The results of the ${one} were clear in the farms of the ${other}.`),
    ),
  ];
  const stateOf = (quote, ...among) => states(`They write “${quote}” there.`, ...among)[0];
  expect(stateOf('the results of our', ...texts)).toBe('unknown');
  expect(stateOf('the results of our', texts[0])).toBe('altered');
  expect(stateOf('kept wasps on thyme', ...texts)).toBe('altered');
  expect(stateOf('in 21 of the', ...texts)).toBe('altered');
  expect(stateOf('the results of the coast were poor', ...texts)).toBe('altered');
});

describe('an imported file', () => {
  const passagesOf = (pages) =>
    chunksOf(pages).map((chunk) => ({
      locator: { kind: 'none' },
      ...chunk,
      id: `passage_${chunk.order}`,
      filedSourceId: 'filed_1',
    }));
  const check = (quote, passages) => checkDraft(`They write “${quote}” there.`, originalsOf([], passages))[0];

  test('is quoted honestly across the end of a passage, and each passage is named for its own words', () => {
    const sentences = createQuoting(1, 30).originals.map(({ text }) => text);
    const passages = passagesOf([{ text: sentences.join(' ') }]).reverse();
    expect(passages.length).toBeGreaterThan(2);
    for (const [index, sentence] of sentences.entries()) {
      expect(check(sentences.slice(index, index + 2).join(' '), passages).state).toBe('exact');
      expect(check(sentence, passages).original.id).toBe(passages.find(({ text }) => text.includes(sentence)).id);
    }
  });

  test.each([
    ['Naps helped. The effect did not', 'last beyond a week. Mood rose.', 'last beyond a week'],
    ['Naps helped. The effect did', 'not last beyond a week. Mood rose.', 'The effect did'],
  ])('keeps a negation at a page break: %s | %s', (first, second, bent) => {
    const passages = passagesOf([
      { text: first, locator: { kind: 'pdf', page: 1 } },
      { text: second, locator: { kind: 'pdf', page: 2 } },
    ]);
    expect(check(bent, passages).state).toBe('altered');
    expect(check('The effect did not last beyond a week', passages).state).toBe('exact');
  });

  test('is not joined across a page that could not be read', () => {
    const passages = passagesOf([
      { text: 'The effect did', locator: { kind: 'pdf', page: 1 } },
      { text: 'last beyond a week.', locator: { kind: 'pdf', page: 3 } },
    ]);
    expect(check('The effect did last beyond a week', passages).state).not.toBe('exact');
  });
});
