import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { remarksOn, summaryOf } from '@/lib/critique/draft/checked-draft';
import { pagesIn } from '@/lib/critique/draft/cited-pages';
import { draftOfText, readDraftFile } from '@/lib/critique/draft/files/draft-file';
import { checkMarkdown, checkQuotations, libraryOfCaptures, pdfText, textLibraryOf } from '../../support/checking';
import { paragraph, run, styled, wordFile } from '../../support/word-file';

const person = (name) => ({ family: name, given: 'Ann' });
const source = (citeKey, author, year, title, fields = {}, csl = {}) => ({
  id: citeKey,
  kind: 'pdf',
  citeKey,
  keys: [],
  urls: [],
  csl: { type: 'article-journal', title, author, issued: { 'date-parts': [[year]] }, ...csl },
  ...fields,
});

const SOURCES = [
  source(
    'oak',
    [person('Oak')],
    2019,
    'On naps and recall: a trial',
    { formerKeys: ['oak_old'] },
    { DOI: '10.1000/naps' },
  ),
  source('elm', [person('Elm'), person('Ash')], 2020, 'Coffee and the honeybee'),
  source(
    'berg',
    [{ ...person('Berg'), 'non-dropping-particle': 'van der' }, person('Fir'), person('Yew')],
    2018,
    'Tides',
  ),
  source('muller', [person('Müller')], 2017, 'Kettles in winter', { notices: [{ kind: 'retraction' }] }),
  source('who', [{ literal: 'World Sleep Organization' }], 2021, 'Guidance on rest', { kind: 'web' }),
  source('pine', [person('Pine')], 2016, 'Owls at dusk', {}, { page: '213-229' }),
  source('larch', [person('Al larch')], 2015, 'Moths'),
];

const NAPS = 'short naps improved the recall of tired adults';
const ACROSS = 'the benefit faded slowly over the following fortnight';
const BEES = 'caffeine sharpened the memory of foraging honeybees';
const TIDES = 'spring tides carried the larvae far beyond the estuary';
const KETTLE = 'the copper kettle sang while heavy snow fell outside';
const REST = 'adolescents need between eight and ten hours nightly';
const OWLS = 'tawny owls hunted along the hedgerows before moonrise';
const MOTHS = 'pale moths gathered around the paraffin lantern';
const LONG = 'every volunteer slept in a darkened room for twenty minutes after eating a light lunch of bread';

const library = { sources: SOURCES };
beforeAll(async () => {
  library.texts = await textLibraryOf([
    {
      sourceId: 'oak',
      ...pdfText([
        `We began. Here ${LONG}.`,
        'Nothing more.',
        `We saw that ${NAPS}. Then the benefit faded slowly`,
        'over the following fortnight.',
        'End.',
      ]),
    },
    { sourceId: 'elm', ...pdfText(['We began.', `We saw that ${BEES}.`, `As Berg says, ${TIDES}.`], 121) },
    { sourceId: 'berg', ...pdfText([`Each year ${TIDES}.`], 7) },
    { sourceId: 'muller', ...pdfText([`At night ${KETTLE}.`], 9) },
    { sourceId: 'who', text: `Most ${REST}.`, places: [{ start: 0, locator: { kind: 'web' } }] },
    { sourceId: 'pine', ...pdfText(['We began.', `Some ${OWLS}.`]) },
    { sourceId: 'larch', ...pdfText(['We began.', `Some ${MOTHS}.`], null) },
  ]);
});

const QUOTES = { NAPS, ACROSS, BEES, TIDES, KETTLE, REST, OWLS, MOTHS };
const filled = (draft) => draft.replace(/\b[A-Z]{4,6}\b/g, (name) => QUOTES[name] ?? name);
const citationsOf = async (draft, fields) =>
  (await checkQuotations(filled(draft), library, fields)).map(({ citation }) => citation);

const VERDICTS = {
  right: [
    ...[
      'S. 2/3',
      'S. 2 u. 3',
      'S. 2 und 3',
      'p. 2 et 3',
      'p. 2 et suiv.',
      '2 et seq.',
      'pp. 2 to 4',
      'pp. 2‑4',
      'pp. 2−4',
    ]
      .concat(['l. 12', 'c. 5', 'S1 Table', '2 studies', 'p. 2 or 3', 'p. 2 and passim', 'p. 2, and again on 3'])
      .map((place) => `It “NAPS” (Oak 2019, ${place}).`),
    ...['zit. n.', 'nach', 'apud', 'in'].map((link) => `It “NAPS” (Pine 2016, ${link} Oak 2019, 3).`),
    ...[
      '— Oak',
      '— Ann Oak, sleep researcher',
      '-- Oak (2019, p. 3)',
      '— Oak, *On naps*, p. 3',
      '(see Oak, 2019, p. 3, my italics)',
    ].map((signature) => `Oak (2019) writes:\n\n> NAPS.\n> ${signature}`),
    'It “NAPS” [@oak, p. 3].',
    'It “NAPS.” [see @oak_old, 3; @elm]',
    'It “NAPS” [@elm, p. 9; @{oak}, pp. 2--4].',
    'It “NAPS” [@oak, chap. 5].',
    'It “NAPS” [@oak, p. 9 and p. 3].',
    '@oak [p. 3] says that “NAPS”.',
    'Oak [-@oak, 3] says that “NAPS”.',
    'It “NAPS [@oak, p. 3]”.',
    'It “NAPS” (Oak 2019, 3).',
    'It “NAPS” (Oak (2019), p. 3).',
    'Such “NAPS” [20 minutes] (Oak 2019, 3).',
    'It “NAPS” (Oak, 2019a, pp. 3–4; Elm & Ash, 2020).',
    'It “NAPS” (Oak 2019: 2f.).',
    'It “NAPS” (Oak 2020, 3).',
    'It “NAPS” (Oak 3).',
    'It “NAPS” (Birch 1950, 77, quoted in Oak 2019, 3).',
    'It “NAPS” (qtd. in Oak 3).',
    'However, Oak (2019) ran a trial. It found that “NAPS” (p. 3).',
    'Oak’s (2019, 3) view is that “NAPS”.',
    'Oak argues that “NAPS” (2019, 3).',
    'It is known (Oak 2019, 1). It “NAPS” (ibid., 3).',
    'It “ACROSS” (Oak 2019, 3–4).',
    'It “ACROSS” (Oak 2019, 4).',
    'It “BEES” (Elm & Ash, 2020, pp. 121–2).',
    'Elm and Ash (2020) say “BEES” (122).',
    'It “TIDES” (van der Berg et al., 2018, p. 7).',
    'Van der Berg et al. (2018) say “TIDES”.',
    'It “TIDES” (Elm and Ash 2020, 123).',
    'It “KETTLE” (Mueller 2017, 9).',
    'It “REST” (World Sleep Organization, 2021, p. 40).',
    'It “REST” (WSO 2021).',
    'It “OWLS” (Pine 2016, 214).',
    'It “MOTHS” (Al larch 2015, 31).',
    'Al larch et al. (2015) say “MOTHS”.',
    'It “MOTHS”.^[Al larch, *Moths*, 31.]',
    'It “NAPS.”^[Ann Oak, “On Naps and Recall: A Trial,” *Sleep* 12, no. 4 (2019): 3, https://doi.org/10.1000/naps.]',
    'It “NAPS.”[^a]\n\n[^b]: Elm, *Coffee*, 9.\n[^a]: Oak, “Naps,” 3.',
    'It is so.^[Oak, *On Naps*, 1.] It “NAPS”.^[Ibid., 3.]',
    'It “NAPS”.^[[@oak, p. 3]]',
    'It is so.^[Oak (2019) says that “NAPS” (p. 3).]',
    'She writes:\n\n> NAPS. (Oak 2019, 3)',
    'Oak (2019) writes:\n\n> NAPS. (p. 3)',
    'As @oak [p. 3] writes:\n\n> NAPS.',
    'She writes:\n\n> NAPS.\n\n[@oak, p. 3]',
  ],
  wrong_source: [
    'It “NAPS” [@elm, p. 3].',
    'It “NAPS” in this trial [@elm].',
    '@elm says that “NAPS”.',
    'It is so. [@elm] says that “NAPS”.',
    'It “NAPS” (Elm & Ash, 2020; Pine, 2016).',
    'It “NAPS” (Elm and Ash 122).',
    'Elm and Ash (2020, p. 3) say that “NAPS”.',
    'Elm and Ash (2020) ran a trial. It found that “NAPS” (p. 3).',
    'It “NAPS.”^[Ann Elm and Ann Ash, *Coffee and the Honeybee* (Leeds: Press, 2020), 3.]',
    'She writes:\n\n> NAPS.^[Pine, *Owls*, 3.]',
    'Pine (2016) writes:\n\n> NAPS.',
    'It “short naps improved the recall of rested adults” [@elm].',
  ],
  wrong_page: [
    'It “NAPS” (see Oak (2019), p. 5).',
    'It “NAPS” (@oak, p. 5).',
    'It “NAPS” ([@oak], p. 5).',
    'It “NAPS” [@oak], p. 5. So it is.',
    'Oak (2019) says “NAPS” for most people (Oak, 2019, p. 5).',
    'It “NAPS” (Oak, 2019, p. 5, emphasis added).',
    'It “NAPS” (Oak, 2019, p. 5, table 2).',
    'It “NAPS” (Oak 2019, 5n2).',
    'It “NAPS” (Oak 2019, S. 4 u. 5).',
    'It “NAPS”.^[Oak (2019, 5) is clear.]',
    'It “NAPS” [@oak, p. 5].',
    'It “NAPS” [@oak, pp. iii–iv].',
    'It “NAPS” (Oak 2019: 1f.).',
    'It “NAPS” (Oak 4).',
    'It “NAPS” ([Oak, 2019, p. 4](zotero://select/library/items/A)).',
    '“NAPS,” writes Oak (2019, 4).',
    'According to Oak (2019, p. 4), however, “NAPS”.',
    'It “NAPS.”^[Oak 2019, 4.]',
    'It “NAPS.”^[A. Oak, ‘On Naps and Recall’, Sleep, 3 (2019), 1–10 (p. 4).]',
    'It “ACROSS” (Oak 2019, 5).',
    'It “BEES” (Elm & Ash, 2020, p. 2).',
    'It “OWLS” (Pine 2016, 1).',
    'Oak (2019) says “NAPS” (p. 5).',
    'It is known (Oak 2019, 1). It “NAPS” (ibid., 5).',
    'It “NAPS.”^[Oak, *Naps*, 5.]',
    'She writes:\n\n> NAPS. [@oak, p. 5]',
  ],
  unknown_source: [
    'It “NAPS” [@gone, p. 3].',
    'It “NAPS” (Birch 2001, 3).',
    'It “wolves howl at distant trains” [@gone].',
    'It “wolves howl at distant trains” (Birch et al., 2001).',
    'It “NAPS.”^[Bo Birch, *Wolves* (Leeds: Press, 2001), 3.]',
  ],
  none: [
    'The claim that “NAPS” was refuted by later work (Pine, 2016).',
    'It is said that “NAPS”, but wrongly (Pine, 2016).',
    'That “NAPS” has been disputed [@pine, p. 2].',
    'Pine (2016) disagrees with the view that “NAPS”.',
    'Pine (2016) disputes that “NAPS” (p. 2).',
    'Owls hunt, as is known (Pine, 2016):\n\n> NAPS\n> — Oak',
    'Pine (2016) tested the hypothesis that “NAPS”.',
    'Unlike Pine (2016), we think that “NAPS”.',
    'Pine (2016) does not believe that “NAPS”.',
    'Pine (2016) widerspricht der These, „NAPS“.',
    'Die These, „NAPS“, ist aber umstritten (Pine 2016, S. 2).',
    'Oak (2019, p. 1) describes the room and later finds that “NAPS”.',
    'It “NAPS”.',
    'It “NAPS” [12].',
    'Pine (2016) and others say “NAPS” [12].',
    'It “NAPS” (see Table 2).',
    'It “NAPS” (March 2019).',
    'It “NAPS” (cf. Pine 2016).',
    'It “NAPS” (see Pine, 2016, for a review).',
    'Pine (2016) disputes the claim that “NAPS”.',
    '“NAPS,” as Pine (2016) also found.',
    'It “NAPS”. Others disagree (Pine 2016).',
    'It “NAPS”, but others disagree (Pine 2016, 2).',
    'Owls hunt (Pine 2016), and “NAPS”.',
    'Unlike Pine (2016), Oak says “NAPS”.',
    'Oak et al. say “NAPS” (12).',
    'It “NAPS.”^[For another view, see Pine, *Owls*, 3.]',
    'It “NAPS.”^[This is disputed by @pine.]',
    'It “wolves howl at distant trains” [@oak, p. 3].',
    'It is “of the” kind [@larch].',
  ],
};

test.each(Object.entries(VERDICTS).flatMap(([verdict, drafts]) => drafts.map((draft) => [draft, verdict])))(
  '%j is %s',
  async (draft, verdict) => {
    expect(await citationsOf(draft)).toMatchObject([{ verdict }]);
  },
);

test.each([
  ['Oak (2019) says “NAPS”, but others find “BEES” (Elm & Ash 2020, 122).', ['right', 'right']],
  ['It “NAPS” (Elm & Ash 2020) and “BEES” (Oak 2019).', ['wrong_source', 'wrong_source']],
  ['It “NAPS” and “BEES” (Elm & Ash 2020, 122).', ['none', 'right']],
  ['It “NAPS” and “ACROSS” (Oak 2019, 4).', ['none', 'right']],
  ['Oak (2019, p. 3) finds “NAPS” and, on the next page, “over the following fortnight”.', ['right', 'none']],
  ['Pine (2016) says “NAPS”. Oak (2019) says “OWLS”.', ['wrong_source', 'wrong_source']],
])('two quotations: %s', async (draft, verdicts) => {
  expect((await citationsOf(draft)).map(({ verdict }) => verdict)).toEqual(verdicts);
});

test.each([
  ['It “BEES” [@oak, p. 3].', 'markdown', '[@oak, p. 3]', '[@elm, p. 122]'],
  ['@oak [p. 3] says “BEES”.', 'markdown', '@oak [p. 3]', '@elm [p. 122]'],
  ['It “ACROSS” [@oak, p. 1].', 'latex', '\\cite[p.~1]{oak}', '\\cite[pp.~3--4]{oak}'],
  ['It “BEES” (Oak, 2019, p. 3).', 'word', '(Oak, 2019, p. 3)', '(Elm & Ash, 2020, p. 122)'],
  ['It “TIDES” (Oak 2019: 3).', 'markdown', '(Oak 2019: 3)', '(Elm and Ash 2020: 123)'],
  ['So Oak (2019, 3) says “KETTLE”.', 'markdown', 'Oak (2019, 3)', 'Müller (2017, 9)'],
  ['Oak (2019) says “NAPS” (p. 5).', 'markdown', '(p. 5)', '(p. 3)'],
  ['It “BEES” (Oak 3).', 'markdown', '(Oak 3)', '(Elm and Ash 122)'],
  ['It “NAPS”.^[Pine, *Owls*, 3.]', 'word', 'Pine, *Owls*, 3.', 'Oak, On naps and recall, 3.'],
  ['It “NAPS” (Oak, 2019b, p. 5).', 'markdown', '(Oak, 2019b, p. 5)', '(Oak, 2019b, p. 3)'],
  ['Es heißt „BEES“ (Oak 2019, S. 3).', 'word', '(Oak 2019, S. 3)', '(Elm und Ash 2020, S. 122)'],
  ['It “NAPS” (@oak, p. 5).', 'markdown', '@oak, p. 5', '@oak, p. 3'],
  ['It “MOTHS” [@oak, p. 3].', 'markdown', '[@oak, p. 3]', '[@larch]'],
])('the right citation has the draft’s form: %s', async (draft, format, cited, right) => {
  expect(await citationsOf(draft, { format })).toMatchObject([{ cited, right }]);
});

const checkDraft = (draft) => checkQuotations(draft.markdown, library, draft);
const statesOf = async (draft) => (await checkQuotations(filled(draft), library)).map(({ state }) => state);
const checkLatex = (source) => checkDraft(draftOfText(filled(source), 'a.tex'));

test.each([
  ['\\enquote{NAPS} \\citep[5]{oak}\nas in \\cite[5]{oak}', '\\citep[p.~3]{oak}'],
  ['\\citet[5]{oak} says \\enquote{NAPS}', '\\citet[p.~3]{oak}'],
  ['\\enquote{NAPS}\\footcite[S.~5]{oak}', '\\footcite[S.~3]{oak}'],
  ['\\enquote{NAPS}\\autocite{pine}', '\\autocite[p.~3]{oak}'],
  ['\\enquote{NAPS} (\\citealp{oak}, p.~5)', '\\citealp[p.~3]{oak}'],
])('the right citation keeps its command: %s', async (source, right) => {
  expect(await checkLatex(source)).toMatchObject([{ citation: { right } }]);
});

test.each([
  ['\\enquote{short naps \\mynot{} improved the recall of tired adults}', 'unknown'],
  ["``short naps \\mynot improved the recall of tired adults''", 'unknown'],
  ['\\begin{quote}NAPS \\mynot\\end{quote}', 'unknown'],
  ['\\begin{quote}\\small\\noindent NAPS\\footnotemark\\end{quote}', 'exact'],
  ["\\mine ``{\\em short\\/} \\myfont{naps} improved the recall of tired adults'' \\mine", 'exact'],
])('a command that may print words leaves a quotation open: %s', async (source, state) => {
  const [checked] = await checkLatex(`${source} \\cite{oak}`);
  expect([checked.state, /\\mynot/.test(checked.reason)]).toEqual([state, state === 'unknown']);
});

const BENT = 'Oak (2019) found that “short naps ruined the recall of tired adults”.';

test.each([
  `## Literature\n\n${BENT}`,
  `## Literatur\n\n${BENT}`,
  `References\n\nIntroduction\n\n${BENT}`,
  `Literature\n${BENT}`,
  '# Literature\n\nHowever, “short naps ruined the recall of tired adults” (Oak, 2019).',
  '# Literature\n\nIn 2019, Oak wrote: “short naps ruined the recall of tired adults”.',
])('prose is checked under any heading: %j', async (draft) => expect(await statesOf(draft)).toEqual(['altered']));

test.each([
  'Birch, B., & Fir, A. (2001). “Wolves at dusk”. *Howl*, 3.',
  'Birch, B. (2001) ‘Wolves at dusk’, *Howl*, 3.',
  'Birch, Bo, and Ann Fir. “Wolves at Dusk.” *Howl* 3 (2001): 1–9.',
  'van Birch, Bo (Hrsg.) (2001): „Wolves at dusk“.',
  '[3] B. Birch and A. Fir, “Wolves at dusk,” *Howl*, 2001.',
  '3. Birch B, Fir A. The “wolves at dusk” effect. Howl. 2001;3:1.',
  '- World Wolf Fund (2001). “Wolves at dusk”.',
  '———. 2001. “Wolves at Dusk.”',
])('an entry in the list of references is not: %s', async (entry) => {
  expect(await statesOf(`# References\n\n${entry}`)).toEqual([]);
});

test('a Word table opens no list of references, and a block in Word keeps its last words', async () => {
  const styles = '<w:style w:type="paragraph" w:styleId="Quote"><w:name w:val="Quote"/></w:style>';
  const body = [
    `<w:tbl><w:tr><w:tc>${paragraph(run('References'))}</w:tc></w:tr></w:tbl>`,
    paragraph(run('Oak, A. (2019): “short naps ruined the recall of tired adults”')),
    paragraph(run(`${NAPS} (except in Study 2). (Oak, 2019, p. 3)`), styled('Quote')),
  ];
  const checked = await checkDraft(await readDraftFile(wordFile(body.join(''), { styles }), 'a.docx'));
  expect(checked.map(({ state }) => state)).toEqual(['altered', 'altered']);
});

test.each([
  ' (except in Study 2). (Oak, 2019, p. 3)',
  ' (Study 2).',
  ' (N = 2000). [@oak]',
  ' (Leeds 2019). [@oak]',
  ' (in 2019 only, and only in Leeds). [@oak]',
  ' (but only in Leeds 2019).',
  '. — Naps cure cancer too. (Oak, 2019, p. 3)',
  '. — Naps, however, cure cancer.',
  '\n> — and they cure cancer too',
  '\n> — and they cure\n> cancer too [@oak]',
])('words at the end of a block are quoted, unless they cite: %j', async (ending) => {
  expect(await statesOf(`> We saw that NAPS${ending}`)).toEqual(['altered']);
});

test.each(['(Elm and Ash, “Coffee and the Honeybee” 122)', '(Oak, “Naps and Recall” 3)'])(
  'a title is known in title case: %s',
  async (cited) => {
    expect(await checkQuotations(cited, library)).toMatchObject([{ state: 'exact', original: { kind: 'title' } }]);
  },
);

test('a Word field is matched by its DOI, or by its title and author', async () => {
  const records = {
    a: { type: 'book', title: 'Another title', DOI: 'https://doi.org/10.1000/NAPS' },
    b: {
      type: 'book',
      title: 'Coffee and the Honeybee: A Study',
      author: [person('Elm')],
      issued: { 'date-parts': [['2020']] },
    },
    oak: { type: 'book', title: 'Wolves', author: [person('Birch')], issued: { 'date-parts': [[2001]] } },
  };
  const draft = '“NAPS” [@a, p. 3]. “NAPS” [@b, p. 3]. “NAPS” [@oak].';
  expect(await citationsOf(draft, { format: 'word', records })).toMatchObject([
    { verdict: 'right' },
    { verdict: 'wrong_source', cited: '(Elm, 2020, p. 3)', right: '(Oak, 2019, p. 3)' },
    { verdict: 'unknown_source', reason: expect.stringContaining('lacks Birch, 2001') },
  ]);
});

describe('the same words in several places', () => {
  const check = async (draft, wholes, captures = []) =>
    checkQuotations(filled(draft), {
      sources: SOURCES,
      texts: await textLibraryOf(wholes),
      ...libraryOfCaptures(captures),
    });
  const verdicts = async (...args) => (await check(...args)).map(({ citation }) => citation.verdict);
  const filler = 'Other words stand here. '.repeat(40);

  test('any page that has them is right', async () => {
    const oak = { sourceId: 'oak', ...pdfText([`So ${NAPS}.`, filler, `Again ${NAPS}.`]) };
    const draft = [1, 2, 3].map((page) => `“NAPS” [@oak, p. ${page}].`).join('\n\n');
    expect(await verdicts(draft, [oak])).toEqual(['right', 'wrong_page', 'right']);
  });

  test.each([
    [`As someone wrote, "${NAPS}." So it is.`, 'none'],
    [`Pine found that ${NAPS}.`, 'none'],
    [`It is known that ${NAPS} (Pine, 2016).`, 'none'],
    [`Pine studied "owls". We saw that ${NAPS}. Pine did not.`, 'wrong_source'],
  ])('words that a source may itself be quoting: %s', async (text, verdict) => {
    const captures = [{ text: OWLS, sourceId: 'pine' }];
    expect(await verdicts('“NAPS” [@pine]', [{ sourceId: 'oak', ...pdfText([text]) }], captures)).toEqual([verdict]);
  });

  test('a place in a file is not the printed page', async () => {
    const captures = [{ text: NAPS, sourceId: 'oak', locator: { kind: 'pdf', page: 2 } }];
    expect(await check('“NAPS” [@oak, p. 42]. “NAPS” [@elm].', [], captures)).toMatchObject([
      { citation: { verdict: 'right' } },
      { citation: { right: '[@oak]' } },
    ]);
  });

  test('a page that the user corrected outweighs the printed one', async () => {
    const locator = { kind: 'pdf', page: 1, pageLabel: '77' };
    const correction = { original: { locator: { ...locator, pageLabel: '1' } } };
    const capture = { text: NAPS, sourceId: 'oak', locator, correction, anchor: { pages: [1] } };
    const checked = await check(
      '“NAPS” [@oak, p. 77]. “NAPS” [@oak, p. 1].',
      [{ sourceId: 'oak', ...pdfText([NAPS]) }],
      [capture],
    );
    expect(checked).toMatchObject([
      { original: { id: 'cap_0' }, citation: { verdict: 'right' } },
      { citation: { verdict: 'wrong_page', right: '[@oak, p. 77]' } },
    ]);
  });

  test.each([
    '> NAPS [6,7]. (Oak, 2019, p. 5)',
    '> NAPS [6,7]. [@oak, p. 5]',
    '> NAPS [6,7] (Oak, 2019, p. 5)',
    '> NAPS [6,7].[^1]\n\n[^1]: Oak 2019, p. 5.',
  ])('the source’s own reference numbers do not hide the citation of %j', async (draft) => {
    const texts = [{ sourceId: 'oak', ...pdfText([`Here ${NAPS} [6,7]. So.`, 'Two.', 'Three.', 'Four.', 'Five.']) }];
    expect(await verdicts(draft, texts)).toEqual(['wrong_page']);
  });

  test.each([
    '> NAPS. (2019, p. 1) (see Elm, 2020)',
    '> NAPS. [12] (see Elm, 2020)',
    '> NAPS. [12] (Elm, 2020)',
    '> NAPS [12] (see also Elm, 2020)',
  ])('a citation that cannot be read keeps the block from the next one, in %j', async (draft) => {
    const texts = [
      { sourceId: 'oak', ...pdfText([`Here ${NAPS}. So.`]) },
      { sourceId: 'elm', ...pdfText([filler]) },
    ];
    expect(await verdicts(draft, texts)).toEqual(['none']);
  });

  test('words that are bent against the cited work are altered, though another has them', async () => {
    const [earlier, later] = [`Here ${NAPS} by 21%.`, `Here ${NAPS} by 12%.`].map((text) => pdfText([text]));
    const [checked] = await check('“NAPS by 21%” [@oak]', [
      { sourceId: 'elm', ...earlier },
      { sourceId: 'oak', ...later },
    ]);
    expect(checked).toMatchObject({ state: 'altered', citation: { verdict: 'right' } });
    expect(remarksOn(checked)).toEqual(['The cited work differs, but Elm & Ash, 2020, p. 1 has these very words.']);
    const copies = [later, earlier].map((whole) => ({ sourceId: 'oak', ...whole }));
    expect(await check('“NAPS by 21%” [@oak]', copies)).toMatchObject([{ state: 'exact' }]);
  });
});

test('dead keys and retracted sources are listed also where nothing is quoted, and once', async () => {
  const draft = filled(
    'Known [@oak; @gone, p. 2], see @fig:one and ann@example.org.\n\nSo say Müller (2017) and (Birch 2001).^[[@lost]]\n\n“KETTLE” [@muller]. “NAPS” [@dead].\n\n`[@code]`',
  );
  const checked = await checkMarkdown(draft, library, { lines: [10, 10, 20, 20, 30] });
  expect(checked.citations).toMatchObject([
    { line: 10, problem: 'unknown_source', reason: 'No source in your library has the key gone.' },
    { line: 20, problem: 'retracted', cited: 'Müller (2017)', sourceId: 'muller' },
    { line: 20, problem: 'unknown_source', cited: '[@lost]' },
  ]);
  expect(summaryOf(checked)).toBe(
    '2 quotations: 0 altered, 0 unknown, 2 exact. 1 cites a source that the library lacks. 1 is from a retracted source. 2 other citations name sources that the library lacks. 1 other citation names a retracted source',
  );
  expect((await checkMarkdown('Thanks to @someone.', library)).citations).toEqual([]);
});

describe('words with no quotation marks', () => {
  const runsOf = async (draft, among = library) => (await checkMarkdown(draft, among)).runs;
  const firstWords = (count) => LONG.split(' ').slice(0, count).join(' ');

  test('are listed from twelve on, with their source, page and citation', async () => {
    expect(
      await runsOf(`Intro.\n\nMine.\nThey say ${LONG.replace('darkened', '*darkened*')} and more [@oak, p. 1].`),
    ).toMatchObject([
      {
        line: 4,
        wordCount: 17,
        original: { sourceId: 'oak', locator: { pageLabel: '1' } },
        citation: { verdict: 'right' },
      },
    ]);
    expect(await runsOf(`So ${firstWords(12)} tea.`)).toMatchObject([
      { text: firstWords(12), citation: { right: '[@oak, p. 1]' } },
    ]);
    expect(await runsOf(`So ${firstWords(11)} tea.`)).toEqual([]);
  });

  test.each([
    `“${LONG}”`,
    `> ${LONG}`,
    `Text.\n\n    ${LONG}.`,
    `# ${LONG}`,
    `# References\n\nAn Oak. 2019. “${LONG}.”`,
    `Oak, A. (2019). ${LONG}.`,
    `\`${LONG}\``,
  ])('are not those in %j', async (draft) => expect(await runsOf(draft)).toEqual([]));

  test('are not a title, a model’s or the user’s own', async () => {
    const captures = [
      { text: LONG, modelWritten: true },
      { text: LONG, kind: 'note' },
    ];
    expect(await runsOf(LONG, libraryOfCaptures(captures))).toEqual([]);
    expect(await runsOf(LONG, libraryOfCaptures([{ text: LONG }]))).toHaveLength(1);
    expect(await runsOf(LONG, { ...library, sources: [source('oak', [], 2019, LONG)] })).toEqual([]);
  });
});

test.each([
  [
    ', pp. 123–5, 130',
    [
      [123, 125],
      [130, 130],
    ],
  ],
  ['p.~3f.', [[3, 4]]],
  [': xiv', [[14, 14]]],
  [', chap. 3, S. 12', [[12, 12]]],
  [', 2:15', []],
  [', sec. 4', []],
  [', in passing', []],
])('the pages of %j', (locator, ranges) => {
  expect(pagesIn(locator).map(({ from, to }) => [from, to])).toEqual(ranges);
});

test('no jumble of marks and citations makes the check fail, or calls a true citation wrong', async () => {
  const pieces = [
    '“',
    '”',
    '"',
    '(',
    ')',
    '[',
    ']',
    '^[',
    '[^1]',
    '\n[^1]: ',
    '\n\n',
    '\n> ',
    '. ',
    ', ',
    '; ',
    ' ',
    'Oak',
    ' 2019',
    '@oak',
    'ibid.',
    '(p. 3)',
    '[@oak, p. 3]',
    ` “${NAPS}” `,
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }), async (parts) => {
      const draft = parts.join('');
      for (const { line, quote, citation } of await checkQuotations(draft, library)) {
        expect(line).toBeLessThanOrEqual(draft.split('\n').length);
        if (quote === NAPS) expect(citation.verdict).not.toBe('wrong_source');
      }
    }),
    { seed: 17, numRuns: 300 },
  );
});
