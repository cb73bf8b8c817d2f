import { spawnSync } from 'node:child_process';
import Ajv from 'ajv';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { checkDrafts } from '@/lib/critique/draft/check-draft';
import { readDraftFile } from '@/lib/critique/draft/files/draft-file';
import { savedInCapture, savedInClaim } from '@/lib/critique/draft/originals';
import { AuthorYear } from '@/lib/exchange/write/author-year';
import { FORMATS } from '@/lib/exchange/write/formats';
import { formulaInRow } from '@/lib/text/formula-row';
import { SIGN_OF_COMMAND } from '@/lib/text/formula-symbols';
import { CSL_CITATION_RULES } from '../../support/csl-rules';
import { MODIFIED_AT, readFile, write } from '../../support/imports';
import { AWKWARD_QUOTES, argued, NOTES, PICTURES, quoting } from '../../support/manuscript';
import { need } from '../../support/needs';
import { findRecentPandoc } from '../../support/programs';

const MANUSCRIPTS = ['docx', 'latex', 'outline'];
const xmlOf = (docx) => strFromU8(unzipSync(docx)['word/document.xml']);

function pandoc(input, from, to, ...options) {
  const program = from === 'docx+citations' ? findRecentPandoc() : 'pandoc';
  need(program === 'pandoc' ? 'pandoc' : 'recentPandoc');
  const { stdout, stderr, status } = spawnSync(program, ['--from', from, '--to', to, '--wrap=none', ...options], {
    input,
  });
  expect([status, String(stderr)]).toEqual([0, '']);
  return String(stdout);
}

async function textOf(format, contents, options) {
  const written = await write(format, contents, options);
  return format === 'docx' ? pandoc(written, 'docx', 'plain') : written;
}

function citationsIn(docx) {
  const entities = { quot: '"', amp: '&', lt: '<', gt: '>', apos: "'" };
  return Array.from(xmlOf(docx).matchAll(/ADDIN ZOTERO_ITEM CSL_CITATION ([^<]*)/g), ([, json]) =>
    JSON.parse(json.replace(/&(\w+);/g, (_, name) => entities[name])),
  );
}

async function check(format, contents, bend = (written) => written) {
  const written = await write(format, bend(contents));
  const bytes = typeof written === 'string' ? new TextEncoder().encode(written) : written;
  const draft = await readDraftFile(bytes, `draft.${FORMATS[format].extension}`);
  const saved = [...contents.captures.flatMap(savedInCapture), ...contents.claims.flatMap(savedInClaim)];
  return (await checkDrafts([draft], { saved, sources: contents.sources }))[0];
}

async function expectExactAndRight(format, contents, count) {
  const { quotations, citations, runs } = await check(format, contents);
  const faults = quotations.filter(({ state, citation }) => state !== 'exact' || citation.verdict !== 'right');
  expect([...faults, ...citations, ...runs]).toEqual([]);
  expect(new Set(quotations.map(({ original }) => original.id)).size).toBe(count);
}

test.each(MANUSCRIPTS)(
  '%s has all of the outline in its order, and notes only when it is given them',
  async (format) => {
    const inOrder = [
      'Sleep and memory',
      '1. Naps help recall',
      'Comment.*The heart of it',
      'Recall rose by nine points',
      'Private note.*Small sample',
      'Warrant.*Recall measures memory',
      'Image.*The curve',
      'Counter-arguments',
      'The effect did not replicate',
      'Retracted',
      'In answer',
      'Its naps were too short',
      '1.1. “Ten minutes of sleep are enough.”',
      'Open questions',
      'Not yet tied to a claim',
      'Coffee also keeps people awake',
      'Model-written, not a quotation',
      'Notes on sources.*Read again',
    ];
    const text = await textOf(format, argued().contents(), { privateNotes: NOTES });
    expect(text).toMatch(new RegExp(inOrder.join('.*'), 's'));
    expect(text).not.toContain('Untitled claim');
    expect(await textOf(format, argued().contents(), { withoutUnfiled: true })).not.toMatch(
      /Small sample|Read again|Coffee/,
    );
  },
);

test.each(MANUSCRIPTS)('%s, checked as a draft, is all exact and rightly cited', async (format) => {
  await expectExactAndRight(format, argued().contents(), 5);
  await expectExactAndRight(format, quoting(AWKWARD_QUOTES), AWKWARD_QUOTES.length);
});

test.each(MANUSCRIPTS)('in %s, a changed formula or page is still found', async (format) => {
  const contents = quoting([String.raw`The rate is $\frac{a+b}{2} \le x_i^2$ in all of the trials.`]);
  const changed = (fields) => (each) => ({ ...each, captures: [{ ...each.captures[0], ...fields }] });
  const bent = await check(format, contents, changed({ text: contents.captures[0].text.replace('a+b}{2', 'a}{2+b') }));
  expect(bent.quotations.map(({ state }) => state)).toEqual([expect.stringMatching(/altered|unknown/)]);
  const moved = await check(format, contents, changed({ locator: { kind: 'pdf', page: 9, pageLabel: '9' } }));
  expect(moved.quotations).toMatchObject([{ state: 'exact', citation: { verdict: 'wrong_page' } }]);
});

test.each(MANUSCRIPTS)('every sign of a formula comes back from %s', async (format) => {
  const quotes = [...SIGN_OF_COMMAND.keys()].map((name) => `The sign named ${name} is $a \\${name} b$ in print.`);
  const { quotations } = await check(format, quoting(quotes));
  expect(quotations.filter(({ state }) => state !== 'exact').map(({ quote }) => quote)).toEqual([]);
});

test('Pandoc finds Word’s styles, images, equations and citations', async () => {
  const docx = await write('docx', argued().contents(), { images: PICTURES });
  const markdown = pandoc(docx, 'docx', 'markdown');
  expect(markdown).toMatch(/^# Sleep and memory\n\n## 1\\?\. Naps help recall$/m);
  expect(markdown).toContain('> Recall rose by nine points after a nap. (Oak & Elm, 2019b, pp. 3--4)');
  expect(markdown).toContain('(Oak & Elm, 2019a, p. 7)');
  expect(markdown).toMatch(/^\*\*Warrant:/m);
  expect(markdown).toContain(
    'Oak, A., & Elm, B.-C. (2019b). On naps. *Sleep*, 12(3), 1--9. https://doi.org/10.1234/naps_1',
  );
  expect(markdown).toMatch(/!\[.*The curve.*\]\(media\/\w+\.png\)/);
  expect(xmlOf(docx).match(/ZOTERO_BIBL/g)).toHaveLength(1);

  const awkward = await write('docx', quoting(AWKWARD_QUOTES));
  expect(pandoc(awkward, 'docx', 'markdown')).toMatch(/\$\\frac\{a \+ b\}\{2\}.*10\^1\.5\^/s);
  expect(xmlOf(awkward)).toMatch(/<w:bidi\/>.*<w:rtl\/>/);
});

test('a recent Pandoc takes the fields for citations and finds their records', async () => {
  const markdown = pandoc(await write('docx', argued().contents()), 'docx+citations', 'markdown', '--standalone');
  expect(markdown).toMatch(/after a nap\. \[@oak2019naps\b[^\]]*3\D{1,3}4 ?\]/);
  expect(markdown).toContain('title: On naps');
});

test('each citation fits the CSL schema, whatever its record holds, and names its item in Zotero', async () => {
  const fits = new Ajv({ allowUnionTypes: true }).compile(CSL_CITATION_RULES);
  const contents = argued().contents();
  const [first] = citationsIn(await write('docx', contents));
  expect(first.citationItems).toMatchObject([
    {
      locator: '3–4',
      label: 'page',
      uris: ['http://zotero.org/users/0/items/ABCD2345', 'urn:argus:source:src_naps'],
      itemData: { title: 'On naps', DOI: '10.1234/naps_1', issued: { 'date-parts': [[2019]] } },
    },
  ]);
  const variable = fc.constantFrom(
    'editor',
    'accessed',
    'edition',
    'ISSN',
    'categories',
    'custom',
    'own',
    'translator',
  );
  const holds = async (odd, type) => {
    const sources = contents.sources.map((source) => ({ ...source, csl: { ...source.csl, ...odd, type } }));
    const citations = citationsIn(await write('docx', { ...contents, sources }));
    expect(citations.filter((citation) => !fits(citation))).toEqual([]);
    expect(new Set(citations.map(({ citationID }) => citationID)).size).toBe(6);
  };
  const records = [fc.dictionary(variable, fc.jsonValue()), fc.constantFrom('book', 'preprint')];
  await fc.assert(fc.asyncProperty(...records, holds), { seed: 3, numRuns: 15 });
});

test('whatever a quote holds, the Word file is well formed and LaTeX is given no command of the page’s', async () => {
  const signs = fc.constantFrom(
    ...String.raw`\input{x} \end{quote} ^^5c $ $$ % # & _ ^ { } ~ \ [ ] \alpha \frac \text \left( \def x 2 < ]]>`.split(
      ' ',
    ),
    ...[' ', '\n', '\n\n', '\0', '\x1b', '\ud800', '\uffff', '\u202e', '中', 'ש'],
  );
  const texts = fc
    .sample(fc.array(signs, { maxLength: 14 }), { seed: 7, numRuns: 300 })
    .map((parts) => `a ${parts.join('')} z`);
  const docx = await write('docx', quoting(texts));
  expect(xmlOf(docx)).not.toMatch(/[^\P{Cc}\n]|[\ufffe\uffff]/u);
  expect(pandoc(docx, 'docx', 'plain').match(/\(Oak & Elm, 2019, p\. \d+\)/g)).toHaveLength(texts.length);

  const [, body] = write('latex', quoting(texts)).split('\\begin{document}');
  expect(body.match(/\\end\{quote\}/g)).toHaveLength(texts.length);
  expect(body).not.toMatch(/\\input|\\def|\^\^|(?<!\\)[%#&$]|[^\P{Cc}\n]/u);
});

test.each([
  String.raw`\input{/etc/hosts}`,
  String.raw`\text{\input x}`,
  String.raw`\csname input\endcsname`,
  'a^^5cb',
  'a^b^c',
  "a^b'",
  String.raw`{\hat a^b}^c`,
  String.raw`{{\bar a}_b}_c`,
  String.raw`\mathrm{\hat a^b}'`,
  String.raw`\left( a`,
  String.raw`\frac{a}`,
  String.raw`a^\frac12`,
  String.raw`a\)`,
  'a}',
  String.raw`a^\neq`,
  String.raw`\mathbb{1}`,
  String.raw`\mathcal{l}`,
  'a & b',
])('the formula %s stays text', (tex) => expect(formulaInRow(tex)).toBeUndefined());

test.each([String.raw`{\hat a_b}^c`, '{a^b}^c', String.raw`{2\hat a^b}^c`, String.raw`\left(\hat a^b\right)^c`])(
  'the formula %s, which TeX can set, is one',
  (tex) => expect(formulaInRow(tex)).toBeDefined(),
);

test('the zip for Overleaf has the BibTeX export, the images, and LuaLaTeX only where a script needs it', () => {
  const contents = argued().contents();
  const files = unzipSync(FORMATS.latex.zip(contents, { exportedAt: MODIFIED_AT, images: PICTURES }));
  expect(Object.keys(files)).toEqual(['main.tex', 'references.bib', 'images/image-1.png']);
  expect(strFromU8(files['references.bib'])).toBe(write('bibtex', contents));
  expect(strFromU8(files['main.tex'])).toMatch(/~\\cite\[pp\.~3--4\]\{oak2019naps\}.*\{images\/image-1\.png\}/s);
  expect(write('latex', contents)).toContain(`${write('bibtex', contents)}\\end{filecontents*}`);

  const namesFor = (text) => Object.keys(unzipSync(FORMATS.latex.zip(quoting([text]), {})));
  expect(namesFor('α ≤ 10⁻⁵ in Łódź')).not.toContain('latexmkrc');
  expect(namesFor('午睡')).toContain('latexmkrc');
  const tex = write('latex', quoting(['α⁵ 午']));
  for (const standIn of ['$\\alpha$', '\\textsuperscript{5}', '\\lacking{5348}']) expect(tex).toContain(standIn);
});

test('LaTeX loses no Greek capital of a formula, and ends no line that has printed nothing', () => {
  const tex = write('latex', quoting(['One\n\n\u200b\ntwo']));
  expect(tex).toContain('\\usepackage[no-math]{fontspec}');
  expect(tex).toContain('One\n\ntwo');
});

test('an imported record keeps its own spelling only where LaTeX can set it', async () => {
  const { contents } = await readFile(
    '@article{a, title = {On $x_1$ and {DNA}}, journal = {Sleep & Rest_B}, doi = {10.1234/a_b}, year = 2020}',
  );
  const bibtex = write('bibtex', contents);
  for (const field of ['{On $x_1$ and {DNA}}', String.raw`{Sleep \& Rest\_B}`, '{10.1234/a_b}'])
    expect(bibtex).toContain(field);
});

test('Word keeps a formula’s hyphen, star, bar and brackets, and turns a bracket with its script', async () => {
  const xmlFor = async (text) => xmlOf(await write('docx', quoting([text])));
  expect(await xmlFor(String.raw`So $\text{co-op}+x$`)).toContain('co-op');
  expect(await xmlFor('So $x_*$')).toContain('<m:sSub>');
  const formulas = String.raw`We take $\hat{p}(y|x) \in [0,1)$ and $\left( \frac{a^*}{b_{+}c^-} \right]$ for all of them.`;
  const literals = Array.from(
    (await xmlFor(formulas)).matchAll(/<m:nor[^>]*><\/m:rPr><m:t[^>]*>(.)/g),
    ([, sign]) => sign,
  );
  expect(literals.join('')).toBe('(|)[)*+−');
  await expectExactAndRight('docx', quoting([formulas]), 1);
  expect(await xmlFor('אמר (שלום)')).toMatch(/<w:rtl\/><\/w:rPr><w:t[^>]*>\)</);
});

test.each(MANUSCRIPTS)('%s marks words that need a look, and an image of a model’s', async (format) => {
  const contents = argued().contents();
  const changes = { rose: { doubt: 'unreadable' }, curve: { modelWritten: true } };
  contents.captures = contents.captures.map((capture) => ({ ...capture, ...changes[capture.id] }));
  expect(await textOf(format, contents)).toMatch(
    /Recall rose.*Check this quote.*unreadable.*Model-written.*The curve/s,
  );
  await expectExactAndRight(format, contents, 5);
});

test.each([
  ['The Gazette', '(n.d.). The Gazette.'],
  ['Elm Press', '(n.d.). The Gazette. Elm Press.'],
])('a reference names its publisher %s only if that is not its site', (publisher, ending) => {
  const csl = { type: 'webpage', title: 'On naps', 'container-title': 'The Gazette', publisher };
  const work = { key: 'naps', csl, source: { csl, urls: [] } };
  const pieces = new AuthorYear([work]).reference(work);
  expect(pieces.map(({ text }) => text).join('')).toBe(`On naps. ${ending}`);
});
