import { describe, expect, test } from 'vitest';
import { chunksOf } from '@/lib/exchange/read/documents';
import { textOfPassages } from '@/lib/model/whole-text';
import { findQuotation } from '@/lib/text/quotations/judge';
import { checkQuotations, libraryOfCaptures, pdfText, textLibraryOf } from '../../support/checking';
import { createQuoting, draftOf } from '../../support/quoting';

const library = (...texts) => libraryOfCaptures(texts.map((text) => ({ text })));
const states = async (draft, ...texts) => (await checkQuotations(draft, library(...texts))).map(({ state }) => state);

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
)('“%s” is %s', async (quote, state, source) => {
  expect(await states(`They write: “${quote}” (p. 3).`, source)).toEqual([state]);
});

test('an altered quotation comes with the true words', async () => {
  const [checked] = await checkQuotations(
    '"improved recall by 21%"',
    library('Naps improved recall by 12% in adults.'),
  );
  expect(checked).toMatchObject({ state: 'altered', trueWords: 'improved recall by 12%', original: { id: 'cap_0' } });
});

test('the draft may supply the negation that a quotation starts after', async () => {
  expect(
    await states(
      'It is not "effective in children". It is "effective in children".',
      'It is not effective in children.',
    ),
  ).toEqual(['exact', 'altered']);
});

test.each(['No doubt', 'It is not only', 'It is not merely'])('“%s” supplies no negation', async (lead) => {
  expect(await states(`${lead} "effective in children".`, 'It is not effective in children.')).toEqual(['altered']);
});

test('a long omission is altered, however little is left', async () => {
  const { saved: originals } = createQuoting(1, 40);
  const source = `Naps improved the recall of adults, ${originals
    .map(({ text }) => text)
    .slice(0, 3)
    .join(' ')} and this lasted for several weeks.`;
  expect(await states('"Naps improved the recall of adults, and this lasted for several weeks"', source)).toEqual([
    'altered',
  ]);
  const long = originals.map(({ text }) => text).join(' ');
  expect(await states(`> ${long}\n\n> ${long.replace(originals[20].text, '')}`, long)).toEqual(['exact', 'altered']);
});

test('model-written text, notes and the user’s own turns verify nothing', async () => {
  const text = 'Naps improved recall by 21% in adults.';
  const saved = [
    { text, modelWritten: true },
    { kind: 'note', text },
  ];
  const turn = { id: 'turn', kind: 'turn', text, order: 0, locator: { kind: 'chat' } };
  const texts = await textLibraryOf([textOfPassages([turn])]);
  expect(await checkQuotations(`"${text}"`, { ...libraryOfCaptures(saved), texts })).toMatchObject([
    { quote: text, line: 1, state: 'unknown', reason: expect.stringContaining('model-written') },
  ]);
  const summary = await textLibraryOf([textOfPassages([{ ...turn, kind: 'summary', modelWritten: true }])]);
  expect(await checkQuotations(`"${text}"`, { texts: summary })).toMatchObject([
    { state: 'unknown', reason: expect.stringContaining('model-written') },
  ]);
  const withTruth = libraryOfCaptures([...saved, { text: text.replace('21', '12') }]);
  expect(await checkQuotations(`"${text}"`, { ...withTruth, texts })).toMatchObject([{ state: 'altered' }]);
});

test('what looks like a citation is checked where the source goes on in the same way', async () => {
  const source = 'Recall rose in every group (Study 2, 2019).';
  expect(
    await states(
      '> Recall rose in every group (Study 2, 2019).\n\n> Recall rose in every group (Study 3, 2019).',
      source,
    ),
  ).toEqual(['exact', 'altered']);
  expect(await states("'The students' scores fell for girls' and boys", "The students' scores rose for girls")).toEqual(
    ['altered'],
  );
});

test.each([1, 2, 3])('honest quoting is exact and every alteration is caught (seed %i)', async (seed) => {
  const { saved, honest, altered } = createQuoting(seed, 300);
  for (const [make, state] of [
    [honest, 'exact'],
    [altered, 'altered'],
  ]) {
    const quotations = Array.from({ length: 250 }, make);
    const checked = await checkQuotations(draftOf(quotations), { saved });
    const found = checked.map((each, index) => ({ ...quotations[index], state: each.state, id: each.original?.id }));
    expect(found).toEqual(quotations.map((quotation) => ({ ...quotation, state })));
  }
});

test('a title in quotation marks is known as a title, and words that are only like it stay unknown', async () => {
  const title = 'Why a short nap is the best medicine - The Daily';
  const originals = libraryOfCaptures([{ text: 'Mood was unchanged.', title }]);
  const draft = 'See "Why a short nap is the best medicine" and "Why a long nap is the best medicine".';
  expect(await checkQuotations(draft, originals)).toMatchObject([
    { state: 'exact', reason: 'These words are in its title.', original: { id: 'cap_0' } },
    { state: 'unknown' },
  ]);
});

test('a phrase of words that the library uses everywhere is no misquotation, unless a number or negation is bent', async () => {
  const places = ['north', 'south', 'east', 'west', 'coast', 'hills', 'plain', 'delta'];
  const texts = [
    'The results of the survey were not clear in 12 of the villages that kept bees on thyme.',
    ...places.flatMap((one) =>
      places.map((other) => `The results of the ${one} were clear in the farms of the ${other}.`),
    ),
  ];
  const stateOf = async (quote, ...among) => (await states(`They write “${quote}” there.`, ...among))[0];
  expect(await stateOf('the results of our', ...texts)).toBe('unknown');
  expect(await stateOf('the results of our', texts[0])).toBe('altered');
  expect(await stateOf('kept wasps on thyme', ...texts)).toBe('altered');
  expect(await stateOf('in 21 of the', ...texts)).toBe('altered');
  expect(await stateOf('the results of the coast were poor', ...texts)).toBe('altered');
});

describe('an imported file', () => {
  const passagesOf = (pages) =>
    chunksOf(pages).map((chunk) => ({
      locator: { kind: 'none' },
      ...chunk,
      id: `passage_${chunk.order}`,
      filedSourceId: 'filed_1',
    }));
  async function check(quote, passages) {
    const texts = await textLibraryOf([textOfPassages(passages)]);
    return (await checkQuotations(`They write “${quote}” there.`, { texts }))[0];
  }

  test('is quoted honestly across the end of a passage, and each passage is named for its own words', async () => {
    const sentences = createQuoting(1, 30).saved.map(({ text }) => text);
    const passages = passagesOf([{ text: sentences.join(' ') }]).reverse();
    expect(passages.length).toBeGreaterThan(2);
    for (const [index, sentence] of sentences.entries()) {
      expect((await check(sentences.slice(index, index + 2).join(' '), passages)).state).toBe('exact');
      expect((await check(sentence, passages)).original.passageId).toBe(
        passages.find(({ text }) => text.includes(sentence)).id,
      );
    }
  });

  test.each([
    ['Naps helped. The effect did not', 'last beyond a week. Mood rose.', 'last beyond a week'],
    ['Naps helped. The effect did', 'not last beyond a week. Mood rose.', 'The effect did'],
  ])('keeps a negation at a page break: %s | %s', async (first, second, bent) => {
    const passages = passagesOf([
      { text: first, locator: { kind: 'pdf', page: 1 } },
      { text: second, locator: { kind: 'pdf', page: 2 } },
    ]);
    expect((await check(bent, passages)).state).toBe('altered');
    expect((await check('The effect did not last beyond a week', passages)).state).toBe('exact');
  });

  test('is not joined across a page that could not be read', async () => {
    const passages = passagesOf([
      { text: 'The effect did', locator: { kind: 'pdf', page: 1 } },
      { text: 'last beyond a week.', locator: { kind: 'pdf', page: 3 } },
    ]);
    expect((await check('The effect did last beyond a week', passages)).state).not.toBe('exact');
  });
});

test.each([
  ['They never “improved recall”.', 'altered'],
  ['Naps have *not* always “improved recall”.', 'altered'],
  ['Whether or not “naps improved recall” is open.', 'exact'],
  ['They do not deny that “naps improved recall”.', 'exact'],
])('a negation just outside the marks: %s is %s', async (draft, state) => {
  expect(await states(draft, 'Naps improved recall by 12% in adults.')).toEqual([state]);
});

test.each([
  ['Not surprisingly “short naps improved the recall”.', 'exact'],
  ['This is possible without “short naps”.', 'exact'],
  ['The point is not the “recall of tired adults” but mood.', 'exact'],
  ['The point is not “the recall of tired adults” but mood.', 'exact'],
  ['We found no “tired adults”.', 'exact'],
  ['Il ne s’agit pas de « the recall of tired adults ».', 'exact'],
  ['Er bestreitet nicht „short naps improved the recall“.', 'exact'],
  ['“short naps *improved* [emphasis not in original] the recall”', 'exact'],
  ['“short naps *improved* [Hervorhebung nicht im Original] the recall”', 'exact'],
  ['“short naps improved (emphasis on speed never helps) the recall”', 'altered'],
  ['No “short naps” were allowed.', 'exact'],
  ['No “short naps improved the recall”.', 'altered'],
  ['They hardly “improved the recall of tired adults”.', 'altered'],
  ['Dozing is not a “cure for weary minds”.', 'altered'],
  ['Dozing is not “a cure for weary minds”.', 'altered'],
])('a negation counts where it denies what the source says: %s is %s', async (draft, state) => {
  const source = 'We found that short naps improved the recall of tired adults. Dozing is a cure for weary minds.';
  expect(await states(draft, source)).toEqual([state]);
});

test('a long row of stars is read once', async () => {
  expect(await states(`“naps ${'*'.repeat(200_000)} x”`, 'Coffee helps.')).toEqual(['unknown']);
});

describe('what a writer types differently', () => {
  const CASES = {
    'Short naps **greatly improved** the [recall of adults](https://example.org/a_(b) "Title")[^3] in our trial, and did [not](https://example.org/no) harm their sleep at night.':
      {
        exact: ['Short naps greatly improved the recall of adults in our trial', 'improved the recall of'],
        altered: ['Short naps improved the recall of adults in our trial', 'harm their sleep at night'],
      },
    'The non-linear uptake of CO₂ [12, 14] rose to 10⁶ cells¹⁷ at 5 µm, as the microclimate (Oak et al., 2019; Elm & Ash, 2020) grew warmer, and then fell.':
      {
        exact: [
          'The nonlinear uptake of CO2 rose to 10^6 cells at 5μm',
          'uptake of CO$_2$ [12, 14] rose to $10^{6}$ cells',
          'uptake of CO~2~ rose to 10^6^ cells¹⁷ at 5 $\\mu$m',
          'as the micro-climate grew warmer',
          'grew warmer [3], and then fell',
        ],
        altered: [
          'uptake of CO2 rose to 106 cells at 5 µm',
          'uptake of CO2 rose to 10^5 cells at 5 µm',
          'The non-linear uptake of CO2 rose to 10',
          'uptake of CO2 [12, 15] rose to 10⁶ cells',
          'linear uptake of CO2 rose to 10⁶ cells',
          'The non-linear uptake of CO rose to 10⁶ cells',
          'grew warmer, [3] and then fell',
        ],
      },
  };

  test.each(
    Object.entries(CASES).flatMap(([source, byState]) =>
      Object.entries(byState).flatMap(([state, quotes]) => quotes.map((quote) => [quote, state, source])),
    ),
  )('“%s” is %s', async (quote, state, source) => {
    const texts = await textLibraryOf([pdfText([source])]);
    expect(await checkQuotations(`They write “${quote}” there.`, { texts })).toMatchObject([{ state }]);
  });

  test('a formula’s italic letters and small capitals are ordinary letters', () => {
    expect(findQuotation('rats (n = 8) drank d-glucose', 'The rats (𝑛 = 8) drank D-glucose.')).toBeDefined();
  });

  test('a hyphen is in doubt only in print, or at the end of a line', () => {
    expect(findQuotation('they resigned the lease', 'Then they re-signed the lease.')).toBeUndefined();
    expect(findQuotation('naps improved recall', 'So naps im-\nproved recall.')).toEqual({ start: 3, end: 25 });
  });

  test.each([
    [
      'The green \ufffduorescence of the cells faded at dawn',
      'The green fluorescence of the cells faded at dawn',
      'exact',
    ],
    [
      'The green \ufffduorescence of the cells faded at dawn',
      'The green fluorescence of the cells rose at dawn',
      'altered',
    ],
    ['The green glow of the \ufffd2 cells faded at dawn', 'The green glow of the 12 cells faded at dawn', 'unknown'],
    ['The green glow of the b-cells faded at dawn', 'The green glow of the β-cells faded at dawn', 'unknown'],
    ['The green glow of the 5 μm cells faded at dawn', 'The green glow of the 5 mm cells faded at dawn', 'altered'],
  ])('against a PDF that has %j, “%s” is %s', async (source, quote, state) => {
    const texts = await textLibraryOf([pdfText([source])]);
    const [checked] = await checkQuotations(`“${quote}”`, { texts });
    expect([checked.state, /unreadable/.test(checked.reason)]).toEqual([state, state === 'unknown']);
  });
});

describe('a whole text', () => {
  test('has what was not captured, over a page break, and says where', async () => {
    const texts = await textLibraryOf([
      pdfText(['Naps help. The effect of a short nap', 'lasted for a week. Mood rose.'], 11),
    ]);
    const [{ state, original }] = await checkQuotations('“The effect of a short nap lasted for a week”', { texts });
    expect(state).toBe('exact');
    expect(original).toMatchObject({
      kind: 'text',
      locator: { page: 1, lastPage: 2, pageLabel: '11–12' },
      anchor: { prefix: 'Naps help. ', exact: 'The effect of a short nap lasted for a week', suffix: '. Mood rose.' },
    });
  });

  test('knows the negation that a capture begins after', async () => {
    const saved = libraryOfCaptures([{ text: 'last beyond a week in adults', sourceId: 'source_0' }]);
    const draft = 'It will “last beyond a week in adults”.';
    const texts = await textLibraryOf([pdfText(['The effect did not last beyond a week in adults.'])]);
    expect(await checkQuotations(draft, saved)).toMatchObject([{ state: 'exact' }]);
    expect(await checkQuotations(draft, { ...saved, texts })).toMatchObject([{ state: 'altered' }]);
  });

  test('is not read on from the running text into a table', async () => {
    const texts = await textLibraryOf([pdfText(['The short naps improved\fthe recall of nobody'])]);
    const [{ state }] = await checkQuotations('“The short naps improved the recall”', { texts });
    expect(state).not.toBe('exact');
  });

  test.each([4, 5])(
    'honest quoting is exact, no alteration is, and the true words stay short (seed %i)',
    async (seed) => {
      const { saved, honest, altered } = createQuoting(seed, 300);
      const pages = (from) => saved.slice(from, from + 100).map(({ text }) => text);
      const texts = await textLibraryOf([0, 100, 200].map((from) => pdfText(pages(from))));
      const check = (make) => checkQuotations(draftOf(Array.from({ length: 120 }, make)), { texts });
      expect((await check(honest)).filter(({ state }) => state !== 'exact')).toEqual([]);
      const bent = await check(altered);
      expect(bent.filter(({ state, trueWords }) => state !== 'altered' || trueWords.length > 700)).toEqual([]);
    },
  );
});
