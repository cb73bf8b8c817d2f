import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { bibtexFieldsOf, withOwnSpelling } from '@/lib/exchange/write/bibtex-fields';
import { writeName } from '@/lib/sources/names';
import { database } from '@/lib/store/database';
import { pandocCitation } from '@/lib/text/markdown-text';
import { bringIn } from '../../support/bring-in';
import { fixture, readFile, write } from '../../support/imports';
import { freshLibrary } from '../../support/library';
import { need } from '../../support/needs';

const folder = mkdtempSync(join(tmpdir(), 'argus-bibliographies-'));
afterAll(() => rmSync(folder, { recursive: true }));

const caseOf = (name) => fixture(`cases/${name}`);
const recordsOf = async (text) => (await readFile(text)).contents.sources.map(({ csl }) => csl);
const again = async (text, format) => write(format, (await readFile(text)).contents);
const datesOf = (records) => records.map(({ issued }) => issued['date-parts'][0].join('-'));
const ris = (type, lines) => `TY  - ${type}\n${lines.replace(/^([A-Z][A-Z\d]) /gm, '$1  - ')}\nER  - \n`;

function printed(text, extension, draft = '---\nnocite: "@*"\n---\n') {
  need('pandoc');
  const path = join(folder, `references.${extension}`);
  writeFileSync(path, text);
  const options = ['--citeproc', `--bibliography=${path}`, '--fail-if-warnings', '--to=html', '--wrap=none'];
  const { stdout, stderr } = spawnSync('pandoc', options, { input: draft, encoding: 'utf8' });
  expect([stderr, stdout]).toEqual(['', expect.stringContaining('csl-entry')]);
  return stdout.replace(/<\/?span[^>]*>/g, '');
}

test('in RIS, a DA with no year never beats PY, and a repeated tag costs nothing', async () => {
  expect(datesOf(await recordsOf(caseOf('ris-month-in-da.ris')))).toEqual(['2018-9', '2023-6-19', '2016-3-1']);
  const records = await recordsOf(caseOf('ris-repeated-tag.ris'));
  expect(datesOf(records)).toEqual(['2018', '2019', '2019', '2020', '2013-4-18']);
  expect(records.slice(0, 3)).toMatchObject([
    { URL: 'https://example.org/a' },
    { DOI: '10.1234/twice' },
    { publisher: 'Marsh Press' },
  ]);
});

test('initials after a name are a person’s', async () => {
  const [{ author }] = await recordsOf(caseOf('ris-initials-after-name.ris'));
  expect(author.map(writeName)).toEqual(['Lind, A.', 'Roe, B. C.']);
});

test.each([
  [
    'Web of Science',
    'AU Lind, AB\nTI Salt\nT2 Marsh Studies\nC3 Northfield University\nDA MAR-APR\nPY 2020\nSP 3\nEP 9\nDO 10.1234/salt\nN1 Times Cited:  5\nTotal Times Cited:  7',
  ],
  [
    'Scopus',
    'AU Lind, A.B.\nTI Salt\nPY 2020\nT2 Marsh Studies\nJ2 Marsh Stud.\nSP 3\nEP 9\nDO 10.1234/salt\nSN 12345678 (ISSN)',
  ],
  [
    'Ovid',
    'ID 2020-00001-001\nDO http://dx.doi.org/10.1234/salt\nT1 Salt.\nA1 Lind, A B\nA2 Cited, Authors, Many\nY1 2020//\nJF Marsh Studies\nSP 3\nEP 9\nL2 http://example.org/?AN=2020-00001-001',
  ],
  [
    'Embase',
    'Y1 2020\nSP 3\nEP 9\nJF Marsh Studies\nJO Marsh Stud.\nL2 http://dx.doi.org/10.1234/salt\nA1 Lind A.B.\nM1 (Lind A.B.) Northfield\nT1 Salt',
  ],
  [
    'ProQuest',
    'T1 Salt\nJF Marsh Studies\nAU Lind, A B\nY1 2020/03//\nPY 2020\nDA Mar 2020\nSP 3-9\nDO https://doi.org/10.1234/salt',
  ],
  [
    'EBSCO',
    'AU Lind, A. B.\nT1 Salt.\nJO Marsh Studies\nJF Marsh Studies\nY1 2020/03//Mar2020\nSP 3\nEP 9\nM3 Article\nL3 10.1234/salt',
  ],
  [
    'JSTOR',
    'AU Lind, A. B.\nC1 Full publication date: Mar., 2020\nDO 10.1234/salt\nEP 9\nPY 2020\nSP 3\nT2 Marsh Studies\nTI Salt\nY2 2024/01/05/',
  ],
  [
    'EndNote',
    'AU Lind, A. B.\nDA Mar 1\nDO 10.1234/salt\nET 2019/12/24\nKW marshes\nsalt\nPY 2020\nSP 3-9\nST Salt\nT2 Marsh Studies\nTI Salt',
  ],
  ['Mendeley', 'T1 Salt\nA1 Lind, A. B.\nY1 2020///\nJF Marsh Studies\nSP 3\nEP 9\nDO 10.1234/salt'],
  ['Zotero', 'TI Salt\nAU Lind, A. B.\nT2 Marsh Studies\nDA 2020/03/01/\nPY 2020\nDO 10.1234/salt\nSP 3\nEP 9'],
])('RIS as %s writes it', async (_, lines) => {
  const [{ citeKey, csl }] = (await readFile(`1.\n${ris('JOUR', lines)}\nLink to the full text\n`)).contents.sources;
  const author = [{ family: 'Lind', given: 'A. B.' }];
  expect(csl).toMatchObject({
    title: 'Salt',
    author,
    'container-title': 'Marsh Studies',
    page: '3-9',
    DOI: '10.1234/salt',
  });
  expect([citeKey, csl.editor, csl.edition]).toEqual(['lind2020salt', undefined, undefined]);
});

test('a PubMed file gives articles and chapters, with each author once', async () => {
  const text = fixture('pubmed.nbib');
  const [article, chapter] = await recordsOf(text);
  expect(article).toMatchObject({
    title: 'Salt in marsh soils: a title that runs on in a second line',
    'container-title': 'Marsh studies',
    page: '1123-1129',
    DOI: '10.1234/salt',
    PMID: '10000001',
  });
  expect(article.author.map(writeName)).toEqual(['Lind, Ada B', 'van Roe, B. C., Jr', 'Marsh Study Group']);
  expect(chapter).toMatchObject({ type: 'chapter', 'container-title': 'The Marsh', editor: [{ family: 'Wren' }] });
  expect(datesOf([article, chapter])).toEqual(['2020-3-9', '2019-12']);
  await expect(readFile(text.slice(0, text.indexOf('BTI')))).rejects.toThrow('cut short');
});

test('accents and signs in TeX become text', async () => {
  const [first, second] = await recordsOf(caseOf('bib-accent-commands.bib'));
  expect(first.author.map(writeName)).toEqual(['Strålin, Håkan', 'Åberg, Ida', 'Nord, Jån']);
  expect([first.title, second.title]).toEqual(['Ice on a 100 Å film', 'Films of GaN/AlN at 20 °C, ≤ 5 nm and ± 2 nm']);
});

test.each([
  [String.raw`\emph{Anguilla} and {DNA}: 5% of $5 & <more>`, 'Anguilla and DNA: 5% of $5 & <more>'],
  ['From $5 to $10', 'From $5 to $10'],
  [String.raw`CO$_2$ at 5 $\mu$m---or 1--2`, 'CO₂ at 5 μm—or 1–2'],
  [String.raw`Mart\'{\i}n's \unknown{eels} at \url{https://example.org/~a}`, "Martín's eels at https://example.org/~a"],
  [String.raw`A lone \{ brace`, 'A lone { brace'],
  [String.raw`The \marsh{} way`, 'The Fen way'],
])('the title %s is shown plain', async (tex, title) => {
  const preamble = String.raw`@preamble{"\newcommand{\marsh}{Fen}"}`;
  expect(await recordsOf(`${preamble}\n@book{a, title = {${tex}}, year = 2020}`)).toMatchObject([{ title }]);
});

test.each([
  [
    'Ursula K. Le Guin and Ada van der Lind and {Reed and Sons}',
    ['Le Guin, Ursula K.', 'van der Lind, Ada', '{Reed and Sons}'],
  ],
  ['山田 太郎 AND Roe, Jr., Ben', ['山田, 太郎', 'Roe, Ben, Jr.']],
  ['family=Lind, given=Ada, prefix=van', ['van Lind, Ada']],
  ['Ada Lind, Ben Roe, Cy Vale', ['Lind, Ada', 'Roe, Ben', 'Vale, Cy']],
  ['Lind, A.; Roe, B.', ['Lind, A.', 'Roe, B.']],
])('the authors %s', async (tex, names) =>
  expect((await recordsOf(`@book{a, author = {${tex}}}`))[0].author.map(writeName)).toEqual(names),
);

test('a paper has the details of the proceedings that it refers to', async () => {
  const [paper] = await recordsOf(caseOf('bib-crossref.bib'));
  expect(paper).toMatchObject({
    title: 'Salt in marsh soils',
    'container-title': 'Proceedings of the Marsh Meeting',
    editor: [{ family: 'Roe' }],
    publisher: 'Marsh Press',
    issued: { 'date-parts': [[2006]] },
  });
});

test('no entry is dropped for its publisher, a dollar sign, a command or a missing key', async () => {
  const { contents, skipped, warnings } = await readFile(caseOf('bib-dropped-entries.bib'));
  expect(contents.sources.map(({ citeKey }) => citeKey)).toEqual(['pub', 'edition', 'dollar', 'wren2001entry', 'fine']);
  expect([contents.sources[0].csl.publisher, skipped, warnings]).toEqual(['Reed and Sons', [], []]);
});

test('a warning names its entry and is no skip, and a skip names its entry by key or title', async () => {
  const { contents, skipped, warnings } = await readFile(caseOf('bib-undefined-abbreviation.bib'));
  expect(contents.sources.map(({ csl }) => csl['container-title'])).toEqual(['Marsh Studies', 'WETJ']);
  expect([skipped, warnings]).toEqual([[], [expect.stringMatching(/^Entry b: .*abbreviation WETJ/)]]);
  const items = [
    { type: 'book', title: 'Eels', author: 'Roe' },
    { id: 'empty', type: 'book' },
    { type: 'book', title: 'Voles' },
  ];
  expect((await readFile(items)).skipped).toEqual([
    expect.stringMatching(/^Entry “Eels”: author/),
    expect.stringMatching(/^Entry empty: /),
  ]);
});

test('a slip in one field costs no other field or entry', async () => {
  const text = `@book{a,\n title = {Eels}\n note = {Un{paired},\n % volume = 2,\n year = 2001\n}\n@book(b, title = "Voles", stray words\n year = 2002)`;
  const { contents, warnings } = await readFile(text);
  expect(contents.sources.map(({ csl }) => [csl.title, ...datesOf([csl])])).toEqual([
    ['Eels', '2001'],
    ['Voles', '2002'],
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/^Entry a: its note .*unpaired/),
    expect.stringMatching(/^Entry b: “stray words”/),
  ]);
});

test('a bibliography whose keywords read like a header is no spreadsheet', async () =>
  expect((await readFile('@book{a,\ntitle={Eels},\nkeywords={eels, text, book, source}\n}')).format).toBe('BibTeX'));

test.each([
  ['bibtex', 'bib'],
  ['csl-json', 'json'],
])('keys with unusual signs are kept, and Pandoc finds them in the %s', async (format, extension) => {
  const keys = ["O'Dell_1999", 'conf01*425', 'https://doi.org/10.1234/(a);b', 'a[1]&b'];
  const text =
    caseOf('bib-key-changed.bib') +
    keys
      .slice(2)
      .map((key) => `@book{${key}, title={${key.length}}}\n`)
      .join('');
  expect((await readFile(text)).contents.sources.map(({ citeKey }) => citeKey)).toEqual(keys);
  const draft = keys.map((key) => pandocCitation(key)).join(' ');
  expect(printed(await again(text, format), extension, draft).match(/csl-entry/g)).toHaveLength(4);
});

test('chapters that share their book’s address or DOI stay apart in the library', async () => {
  await freshLibrary();
  for (const part of [1, 2]) await bringIn(caseOf(`bib-shared-link-${part}.bib`));
  const sources = await database.sources.orderBy('citeKey').toArray();
  expect(sources.map(({ citeKey, csl }) => `${citeKey} ${csl.title}`)).toEqual([
    'roe12 Eels',
    'vale12 Reeds',
    'wren13 Herons',
    'york13 Otters',
  ]);
});

const SPELLED = String.raw`
@book{a, author={Ada van der Lind and {Dyke Board}}, title={The pH of {de Wit} and \emph{Anguilla}}, subtitle={$\alpha$ to $\Omega$},
  edition={2}, series={Fen Notes}, number={4}, location={Ely}, publisher={Reed and Sons}, date={1999/2001}, origdate={1850}}
@thesis{b, author={Roe, Jr., Ben}, title={Über Aale im Moor}, type={mathesis}, institution={Northfield}, year=2003, langid={german}}
@online{c, editor={Vale, Cy}, editortype={compiler}, title={Voles}, url={https://example.org/v}, urldate={2020-03-09}, note={In Dutch}}
@techreport{d, author={Wren, Di}, title={Herons}, type={Working paper}, number={7}, institution={Dyke Board}, year=2010}`;

test.each([caseOf('bib-round-trip.bib'), caseOf('bib-crossref.bib'), SPELLED])(
  'out again as BibTeX, Pandoc prints the same bibliography (%#)',
  async (text) => {
    const exported = await again(text, 'bibtex');
    expect(printed(exported, 'bib')).toBe(printed(text, 'bib'));
    expect(await again(exported, 'bibtex')).toBe(exported);
  },
);

test('a corrected variable goes out as corrected, and TeX that could do more than print does not go out', async () => {
  const { contents } = await readFile(
    String.raw`@book{a, title={The {DNA}}, author={Ada Lind}, note={See \input{secret}}, owner={me}}`,
  );
  contents.sources[0].csl.title = 'The RNA';
  expect(write('bibtex', contents)).toBe(
    '@book{a,\n  author = {Ada Lind},\n  title = {{The RNA}},\n  note = {See secret}\n}\n',
  );
});

const author = [{ family: 'van der Lind', given: 'Ada' }, { literal: 'Dyke Board' }];
const [editor, issued] = [[{ family: 'Roe', given: 'Ben' }], { 'date-parts': [[2020, 3]] }];
const ITEMS = [
  {
    type: 'article-journal',
    'container-title': 'Marsh Studies',
    volume: '3',
    issue: '2',
    page: '3-9',
    DOI: '10.1234/a',
  },
  {
    type: 'book',
    translator: editor,
    edition: '2',
    'collection-title': 'Fen Notes',
    'collection-number': '4',
    publisher: 'Reed and Sons',
  },
  {
    type: 'chapter',
    editor,
    'container-title': 'The Marsh',
    page: '3-9',
    publisher: 'Marsh Press',
    'publisher-place': 'Ely',
  },
  { type: 'thesis', genre: 'Master’s thesis', publisher: 'Northfield University' },
  { type: 'report', genre: 'Working paper', number: '7', publisher: 'Dyke Board' },
  { type: 'manuscript', note: 'In preparation', issued: { literal: 'forthcoming' } },
].map((item, index) => ({ id: `k${index}`, title: `Eels ${index}`, author, issued, ...item }));

test.each(['bibtex', 'ris', 'csl-json'])('a record keeps all that is cited through %s', async (format) =>
  expect(JSON.parse(await again(await again(ITEMS, format), 'csl-json'))).toMatchObject(ITEMS),
);

test('a patent keeps its number and kind through RIS', async () => {
  const patent = { type: 'patent', title: 'Eel trap', number: 'EP 1', genre: 'European patent' };
  expect(await recordsOf(await again([patent], 'ris'))).toEqual([patent]);
});

test('a title’s formatting is not shown, and goes out again', async () => {
  const items = [
    { id: 'a', type: 'article-journal', title: '<i>Anguilla</i> and <span class="nocase">pH</span> in CO<sub>2</sub>' },
  ];
  expect((await recordsOf(items))[0].title).toBe('Anguilla and pH in CO₂');
  expect(printed(await again(items, 'csl-json'), 'json')).toBe(printed(JSON.stringify(items), 'json'));
  expect(await again(items, 'bibtex')).toContain(String.raw`{{\emph{Anguilla} and pH in CO\textsubscript{2}}}`);
});

test('any title comes back from BibTeX as it was', async () => {
  const signs = fc.constantFrom(...'\\{}$%&#_^~<>|@"=,- aÅ王1'.split(''), ' and ');
  const titles = fc
    .sample(fc.string({ unit: signs }), { seed: 16, numRuns: 300 })
    .map((title) => `a${title}a`.replace(/ +/g, ' '));
  const items = titles.map((title, index) => ({ id: `k${index}`, type: 'book', title }));
  expect((await recordsOf(await again(items, 'bibtex'))).map(({ title }) => title)).toEqual(titles);
});

test.each([
  [
    'Full Text:files/1/a b.pdf:application/pdf;Snapshot:files/2/a.html:text/html',
    ['files/1/a b.pdf', 'files/2/a.html'],
  ],
  [String.raw`A\: B:C\:\\Papers\\a\;b.pdf:application/pdf`, [String.raw`C:\Papers\a;b.pdf`]],
  [String.raw`C:\Papers\_old\a.pdf;/papers/b.pdf`, [String.raw`C:\Papers\_old\a.pdf`, '/papers/b.pdf']],
  [String.raw`:papers/a.pdf:PDF:https\://example.org/a.pdf;:https\://example.org/b.pdf:PDF`, ['papers/a.pdf']],
  [String.raw`:C$\backslash$:/Papers/M{\"{u}}ller{\_}a.pdf:pdf`, ['C:/Papers/Müller_a.pdf']],
  [':/books/a.epub:EPUB, :/books/a.pdf:PDF', ['/books/a.epub', '/books/a.pdf']],
])('the file field %s gives paths, which stay out of the record', async (field, paths) => {
  const { contents, attachments } = await readFile(`@book{a, title={Eels}, file={${field}}}`);
  expect(attachments).toEqual(paths.map((path) => ({ sourceId: contents.sources[0].id, path })));
  expect(JSON.stringify(contents)).not.toMatch(/\.pdf/);
});

test('RIS names its files under L1', async () => {
  const lines =
    'TI Eels\nL1 files/1/a.pdf\nL1 internal-pdf://12/b.pdf\nL1 https://example.org/c.pdf\nUR file:///C:/My%20papers/d.pdf';
  const { contents, attachments } = await readFile(ris('BOOK', lines));
  expect(attachments.map(({ path }) => path)).toEqual(['files/1/a.pdf', '12/b.pdf', 'C:/My papers/d.pdf']);
  expect(JSON.stringify(contents)).not.toMatch(/\.pdf/);
});

test.each([
  '@book{a, title={Eels}, annote={First}, annote={Second}, comment-ada={Third}, keywords={dull, to read}}',
  ris('BOOK', 'TI Eels\nN1 <div><p>First</p>\n<p>Second</p></div>\nN1 Third\nKW dull\nKW to read'),
])('every note is a private note and every keyword a tag, and none is in the record (%#)', async (text) => {
  const { contents, privateNotes } = await readFile(text);
  expect(privateNotes).toMatchObject([{ text: 'First\n\nSecond\n\nThird' }]);
  const [{ tags, ...source }] = contents.sources;
  expect(tags).toEqual(['dull', 'to read']);
  expect(JSON.stringify({ ...contents, sources: [source] })).not.toMatch(/First|dull/);
});

test.each([
  ['@misc{a, title={Eels}, url={https://example.org/a file:///C:/secret/a.pdf}}', 'https://example.org/a'],
  ['@misc{a, title={Eels}, url={file:///secret/a b.pdf https://example.org/a}}', 'https://example.org/a'],
  [String.raw`@misc{a, title={Eels}, url={C:\secret\a.pdf}}`, undefined],
  ['@misc{a, title={Eels}, url={/secret/a.pdf}}', undefined],
  [String.raw`@misc{a, title={Eels}, howpublished={\url{file:///secret/a.pdf}}}`, undefined],
  ['[{"type": "book", "title": "Eels", "URL": "file:///secret/a.pdf"}]', undefined],
])('no path enters the record of %s', async (text, address) => {
  const { contents } = await readFile(text);
  expect(contents.sources[0].csl.URL).toBe(address);
  expect(JSON.stringify(contents)).not.toContain('secret');
});

test('EndNote’s record number is no cite key, and a key of digits comes back from RIS', async () => {
  const keyOf = async (text) => (await readFile(text)).contents.sources[0].citeKey;
  expect(await keyOf(ris('BOOK', 'AU Roe, B.\nPY 1999\nTI Eels\nID 930'))).toBe('roe1999eels');
  expect(await keyOf(await again('@book{930, title={Eels}}', 'ris'))).toBe('930');
});

test('an entry whose type is corrected goes out with the fields of that type', async () => {
  const [csl] = await recordsOf('@inproceedings{a, title={Eels}, booktitle={Marsh Studies}, organization={Marsh}}');
  expect(bibtexFieldsOf({ ...csl, type: 'article-journal' })).toEqual({
    entrytype: 'article',
    title: 'Eels',
    journal: 'Marsh Studies',
    publisher: 'Marsh',
  });
});

test.each([
  { 'original-date': { 'date-parts': [[String.raw`}, x = {\input{a}`]] } },
  { accessed: { 'date-parts': 'soon' } },
  { editor: [{ family: 5, given: 'A' }] },
])('a variable that holds %j neither stops an export nor leaves its field', (odd) =>
  expect(bibtexFieldsOf({ type: 'book', ...odd })).toEqual({ entrytype: 'book' }),
);

test.each(['50% off', String.raw`\bibliography{a}`])('a kept spelling of %s goes out as the plain title', (title) => {
  const csl = withOwnSpelling({ type: 'book', title: 'Eels' }, { title: { title } });
  expect(bibtexFieldsOf(csl).title).toBe('{Eels}');
});
