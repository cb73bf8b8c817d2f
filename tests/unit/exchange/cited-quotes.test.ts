import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkDrafts } from '@/lib/critique/draft/check-draft';
import { draftOfText } from '@/lib/critique/draft/files/draft-file';
import { CITATION_FORMS, writeCitedQuotes } from '@/lib/exchange/write/cited-quotes';
import { libraryOfCaptures } from '../../support/checking';

const sourceWith = (csl, fields = {}) => ({
  id: 'src_oak',
  kind: 'pdf',
  citeKey: 'oak2019naps',
  keys: [],
  urls: [],
  createdAt: '2026-01-01T00:00:00.000Z',
  csl: { type: 'article-journal', title: 'On naps: a study', ...csl },
  ...fields,
});
const OAK = sourceWith({ author: [{ family: 'Oak' }], issued: { 'date-parts': [[2019]] } });

const quoteOf = (text, fields = {}, source = OAK) => ({
  capture: {
    kind: 'quote',
    text,
    title: 'A tab',
    url: '',
    locator: { kind: 'pdf', page: 3 },
    sourceId: source?.id,
    ...fields,
  },
  source: source ?? undefined,
});
const written = (form, ...quotes) => writeCitedQuotes(quotes, form);

const LONG = Array.from({ length: 8 }, (_, index) => `Night ${index} brought deeper sleep than before.`).join(' ');

test('a short quote runs in with its citation, and only a key that is written has left', () => {
  expect(CITATION_FORMS.map((form) => written(form, quoteOf('Naps help.')))).toEqual([
    { text: '“Naps help.” (Oak, 2019, p. 3)', html: '<meta charset="utf-8">“Naps help.” (Oak, 2019, p. 3)', keys: [] },
    { text: '“Naps help.” [@oak2019naps, p. 3]', keys: ['oak2019naps'] },
    { text: "``Naps help.'' \\cite[p.~3]{oak2019naps}", keys: ['oak2019naps'] },
  ]);
});

test('a long quote is a block quotation', () => {
  expect(written('pandoc', quoteOf(LONG)).text).toBe(`> ${LONG} [@oak2019naps, p. 3]`);
  expect(written('latex', quoteOf(LONG)).text).toBe(`\\begin{quote}\n${LONG} \\cite[p.~3]{oak2019naps}\n\\end{quote}`);
  expect(written('plain', quoteOf(LONG)).html).toMatch(/<blockquote.*>Night 0.*before\. \(Oak, 2019, p\. 3\)<\/p>/);
});

test('the LaTeX form sets formulas and signs so that pdfLaTeX can print them', () => {
  const wordsOf = (text, fields) => written('latex', quoteOf(text, fields)).text.replace(/^``|'' \\cite.*/g, '');
  expect(wordsOf(String.raw`So $\frac{a}{b}$ and $x$`)).toBe(String.raw`So \(\frac{a}{b}\) and \(x\)`);
  expect(wordsOf('Type $x$', { anchor: { exact: 'Type $x$' } })).toBe(String.raw`Type \$x\$`);
  expect(wordsOf('αβ ≤ 10⁻⁵')).toBe(String.raw`$\alpha\beta$ $\leq$ 10\textsuperscript{$-$5}`);
  expect(wordsOf('Ο ύπνος')).toBe('Ο ύπνος');
  expect(wordsOf('the sleepers’')).toBe('the sleepers’\\/');
});

test('markup in a quote or a record stays text', () => {
  const quote = quoteOf('<img src=x> & 5% of *it*', {}, sourceWith({ title: '<b>Naps</b>' }));
  expect(written('plain', quote).html).not.toMatch(/<img|<b>/);
  expect(written('pandoc', quote).text).toContain('\\<img src=x> & 5% of \\*it\\*');
  expect(written('latex', quote).text).toContain('\\& 5\\% of');
});

test('a work with no author is cited by its title, and words with no source by where they were seen', () => {
  expect(written('plain', quoteOf('Naps help.', {}, sourceWith({}))).text).toBe('“Naps help.” (On naps, n.d., p. 3)');
  expect(written('latex', quoteOf('Naps help.', {}, null))).toEqual({ text: "``Naps help.'' (A tab, p. 3)", keys: [] });
});

test.each(CITATION_FORMS)('in the %s form, a note and a model’s words are no quotation', (form) => {
  const { text, html = '' } = written(
    form,
    quoteOf(LONG, { modelWritten: true }),
    quoteOf('My own.', { kind: 'note' }, null),
  );
  expect(text + html).not.toMatch(/“|``|^>|{quote}|blockquote/m);
  expect(text).toMatch(/^Written by a model: Night 0.*\n\nMy own\.$/);
});

test('a region is its image, with its citation', () => {
  const { text, html } = written('plain', {
    ...quoteOf('', { kind: 'region' }),
    picture: 'data:image/png;base64,AAAA',
  });
  expect(text).toBe('Image (Oak, 2019, p. 3)');
  expect(html).toContain('<img src="data:image/png;base64,AAAA" alt=""><br>(Oak, 2019, p. 3)');
});

describe.each(CITATION_FORMS)('pasted into a draft in the %s form', (form) => {
  async function verdictsOn(texts, source = OAK, locator = { kind: 'pdf', page: 3 }) {
    const quotes = texts.map((text) => quoteOf(text, { locator }, source));
    const draft = draftOfText(
      `As was found:\n\n${written(form, ...quotes).text}\n`,
      form === 'latex' ? 'a.tex' : 'a.md',
    );
    const library = { ...libraryOfCaptures(quotes.map(({ capture }) => capture)), sources: [source] };
    const [{ quotations }] = await checkDrafts([draft], library);
    return quotations.map(({ state, citation }) => `${state} ${citation.verdict}`);
  }

  test.each([
    'Naps help the memory of adults.',
    LONG,
    'Naps help the memory of adults.\n\nThey do little for that of children.',
    'They called it “a small effect” in the end, and ‘no more’ than that',
    'Recall rose by 9% at $5 a head & more, see #3 in a_b {x} ~ y^2 \\ z',
    "It was -- as in [1] and *all* of @them -- the sleepers'",
    'About 10^{1.5} cells had CO₂ at 3 × 10⁻⁵ M, with α ≤ 0.05, Δ ≈ 2 µm, −4 °C and 5′ ends → ∞.',
    String.raw`The mean $\frac{a+b}{2} \le x^2_i$ is a bound for the sleepers’`,
    'Naps help the memory\nof adults in all trials.',
    '1. The first of the findings was that naps help',
  ])('%j is exact and rightly cited', async (text) => {
    expect(await verdictsOn([text])).toEqual(['exact right']);
  });

  test('several quotes, pages and authors are exact and rightly cited', async () => {
    const locator = { kind: 'pdf', page: 3, lastPage: 4 };
    const oak = { family: 'Oak' };
    for (const author of [
      [oak, { family: 'Elm' }],
      [oak, oak, oak],
      [{ family: 'Berg', 'non-dropping-particle': 'van den' }],
    ]) {
      const verdicts = await verdictsOn(
        ['Naps help the memory of adults.', LONG],
        sourceWith({ ...OAK.csl, author }),
        locator,
      );
      expect(verdicts).toEqual(['exact right', 'exact right']);
    }
  });

  test('any signs between words are exact and rightly cited', async () => {
    const word = fc.constantFrom(...'naps help recall 5% $9 a_b #1 & *x* [2] <i> {y} ~ ^ \\ -- @z | (so) é'.split(' '));
    const property = fc.asyncProperty(fc.array(word, { maxLength: 50 }), async (words) => {
      expect(await verdictsOn([['Sleep helps most', ...words, 'in the end.'].join(' ')])).toEqual(['exact right']);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
