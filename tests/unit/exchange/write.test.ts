import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plugins } from '@citation-js/core';
import { exportedImage } from '@/lib/exchange/write/options';
import '@citation-js/plugin-ris';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { marked } from 'marked';
import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { FORMATS } from '@/lib/exchange/write/formats';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { MODIFIED_AT, readFile, write, writeAsText } from '../../support/imports';
import { need } from '../../support/needs';
import { HOSTILE, sampleSession } from '../../support/sample-session';

const { contents } = await readFile(sampleSession());
const folder = mkdtempSync(join(tmpdir(), 'argus-formats-'));
afterAll(() => rmSync(folder, { recursive: true }));

function pandoc(input, ...options) {
  need('pandoc');
  const { stdout, stderr, status } = spawnSync('pandoc', options, { input, encoding: 'utf8', maxBuffer: 2 ** 30 });
  expect([status, stderr]).toEqual([0, '']);
  return stdout;
}

const squeezed = (text) => text.replace(/\s+/g, ' ').trim();

test.each([
  ['bibtex', 'bib'],
  ['csl-json', 'json'],
])('Pandoc resolves every citation of the Markdown in the %s', (format, extension) => {
  const bibliography = join(folder, `references.${extension}`);
  writeFileSync(bibliography, write(format, contents));
  const options = ['--citeproc', `--bibliography=${bibliography}`, '--fail-if-warnings', '--to=plain', '--wrap=none'];
  const rendered = pandoc(write('markdown', contents), ...options);
  // Chicago's 18th edition, which a recent Pandoc follows, shortens three names.
  expect(rendered).toMatch(/\(Author(, Some Agency, and 王| et al\.) 2020, 12\)/);
  expect(write('markdown', contents)).toContain(', p. 12]');
  expect(rendered).not.toContain('[@sign');
  expect(rendered).toContain('10.1234/naps_1');
});

test('the Markdown states each claim, and says under a quote how it bears on one', () => {
  expect(write('markdown', contents)).toMatch(
    /\*\*Claim 1\.\*\* .*helped\.\n\n\*\*Supports\*\* \(green\) · supports claim 1 · /s,
  );
});

test('whatever a quote holds, Pandoc and CommonMark find only its text', async () => {
  const signs = fc.constantFrom(
    ...'\\`*_{}[]()<>#+-=|~^$@&%!:.;/ \n1a'.split(''),
    '<script>',
    '-->',
    '](',
    '&amp;',
    '---',
    '[1]',
    '[General]',
    '$1',
  );
  const texts = [HOSTILE, ...fc.sample(fc.string({ unit: signs, size: 'medium' }), { seed: 1, numRuns: 300 })].filter(
    squeezed,
  );
  const markdown = write('markdown', (await readFile({ captures: texts.map((text) => ({ text })) })).contents);
  const wordsOf = ({ t, c }) =>
    t === 'Str' ? c : t === 'Para' ? `${c.map(wordsOf).join('')} ` : /Space|Break/.test(t) ? ' ' : `«${t}»`;
  const quotes = JSON.parse(pandoc(markdown, '--from=markdown-smart', '--to=json')).blocks.filter(
    ({ t }) => t === 'BlockQuote',
  );
  expect(quotes.map(({ c }) => squeezed(c.map(wordsOf).join('')))).toEqual(texts.map(squeezed));

  const kinds = new Set();
  marked.walkTokens(
    marked.lexer(markdown, { gfm: false }).filter(({ type }) => type === 'blockquote'),
    ({ type }) => void kinds.add(type),
  );
  expect([...kinds].sort()).toEqual(['blockquote', 'br', 'escape', 'paragraph', 'space', 'text']);
});

test.each(['markdown', 'outline'])('the %s leaves ordinary prose as it is', async (format) => {
  const text = '(In short) naps cost $5 [1][2], p<0.05, in C# and snake_case [sic] | a@example.org & 3 > 2 […]';
  expect(write(format, (await readFile({ captures: [{ text }] })).contents)).toContain(`> ${text}\n`);
});

test('other parsers read our RIS and BibTeX, with names in any script and a title full of signs', async () => {
  const titles = contents.sources.map(({ csl }) => squeezed(csl.title));
  const ris = write('ris', contents);
  expect(plugins.input.data(ris, '@ris/file').map(({ TI }) => TI)).toEqual(titles);
  expect(plugins.input.data(ris, '@ris/file')[0]).toMatchObject({
    TY: 'JOUR',
    AU: ['Author, Ann', 'Some Agency', '王, 小明'],
  });
  for (const format of ['bibtex', 'csl-json']) {
    const { sources } = (await readFile(write(format, contents))).contents;
    expect(sources.map(({ csl }) => squeezed(csl.title))).toEqual(titles);
    expect(sources[0]).toMatchObject({ citeKey: 'author2020naps', csl: { author: contents.sources[0].csl.author } });
  }
});

test('CSL-JSON keeps what its schema does not know under "custom"', () => {
  const [item] = JSON.parse(write('csl-json', contents));
  expect(item).toMatchObject({ id: 'author2020naps', custom: { mirrored: 'B2' } });
  expect(item).not.toHaveProperty('mirrored');
});

test('an empty page label is no value, unless the PDF reader found a page with no number', async () => {
  const capture = { text: 'Naps help.', page: 1, page_label: '' };
  const anchor = { version: 2, exact: capture.text, prefix: '', suffix: '', pages: [1] };
  const { captures } = (await readFile({ captures: [capture, { ...capture, anchor }] })).contents;
  expect(captures.map(({ locator }) => locator.pageLabel)).toEqual([undefined, '']);
});

test.each(['json', 'csv', 'w3c'])('any Unicode text survives a round trip through %s', async (format) => {
  const tricky = fc.string({ unit: fc.constantFrom(...'=+-@\'",;\t\r\n \uFEFFa'.split('')) });
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }), tricky);
  const capture = fc.record({
    text,
    weight: fc.constantFrom('green', 'orange', 'red', 'neutral'),
    kind: fc.constantFrom('quote', 'note'),
    source_title: text,
    theme: text.filter((name) => name.trim()),
    source_url: fc.constantFrom('', 'https://example.org/a?b=c'),
    page: fc.option(fc.integer({ min: 1, max: 99 })),
    flagged: fc.boolean(),
    model_written: fc.boolean(),
  });
  const capturesOf = (imported) =>
    toSessionJson(imported.contents).captures.map(({ source_id, anchor, ...rest }) => rest);
  await fc.assert(
    fc.asyncProperty(fc.array(capture, { minLength: 1 }), async (captures) => {
      const first = await readFile({ captures });
      expect(capturesOf(await readFile(write(format, first.contents)))).toEqual(capturesOf(first));
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('anchors, context, pages, versions and corrections survive the session JSON', async () => {
  const { captures, sources } = sampleSession();
  expect(toSessionJson(contents)).toMatchObject({ captures, sources });
});

test('the export for a model has each field of the interface, and no anchor or context', () => {
  const { captures, connections, sources } = JSON.parse(write('json', contents));
  expect(Object.keys(captures[0]).join(' ')).toBe(
    'id text weight theme subtopic source_url source_title timestamp connections flagged kind source_id page page_label model_written',
  );
  expect(Object.keys(connections[0]).join(' ')).toBe('from_id to_id relationship created_at');
  expect(Object.keys(sources[0]).join(' ')).toBe('id kind cite_key csl urls');
});

test('no cell of the CSV is a formula', () => {
  const cells = Papa.parse(write('csv', contents)).data.flat();
  expect(cells).toContain(`'${HOSTILE}`);
  expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
});

test('a Web Annotation counts in code points, and names a PDF page', () => {
  const [{ target, ...annotation }] = JSON.parse(write('w3c', contents));
  expect(annotation).toMatchObject({ '@context': 'http://www.w3.org/ns/anno.jsonld', type: 'Annotation' });
  expect(target.selector).toMatchObject([{ exact: 'Naps 😴 helped.' }, { start: 5, end: 19 }, { value: 'page=3' }]);
});

test('the canvas has its groups first, whole numbers, and edges between its nodes', () => {
  const { nodes, edges } = JSON.parse(write('canvas', contents));
  expect(nodes.map(({ type }) => type).join(' ')).toMatch(/^(group )+(text ?)+$/);
  expect(nodes.flatMap(({ x, y, width, height }) => [x, y, width, height]).every(Number.isInteger)).toBe(true);
  expect(['cap_1', 'cap_2'].map((id) => nodes.find((node) => node.id === id).color)).toEqual(['4', '1']);
  expect(edges).toContainEqual(expect.objectContaining({ fromNode: 'cap_2', toNode: 'cap_1', label: 'contradicts' }));
});

test('on the canvas, a quote that only qualifies takes no side', async () => {
  const claims = [{ id: 'claim_1', text: 'Naps help.', evidence: [{ capture_id: 'cap_1', relation: 'qualifies' }] }];
  const qualified = await readFile({ ...sampleSession(), claims });
  const { text, color } = JSON.parse(write('canvas', qualified.contents)).nodes.find(({ id }) => id === 'cap_1');
  expect(text).toMatch(/^\*\*Qualification/);
  expect(color).toMatch(/^#/);
});

test.each(Object.keys(FORMATS))('%s holds private notes only where it takes them and is given them', async (format) => {
  const privateNotes = [{ captureId: 'cap_1' }, { sourceId: 'src_1' }].map((subject) => ({
    ...subject,
    text: 'Secret',
  }));
  expect(await writeAsText(format, contents)).not.toContain('Secret');
  expect((await writeAsText(format, contents, { privateNotes })).includes('Secret')).toBe(
    format !== 'json' && FORMATS[format].takesNotes,
  );
});

test.each(['json', 'markdown', 'csv', 'w3c', 'canvas', 'mermaid'])('%s marks what a model wrote', (format) => {
  const byPeople = { ...contents, captures: contents.captures.map((capture) => ({ ...capture, modelWritten: false })) };
  const marks = (written) =>
    written.match(/written by a model|model-written|"model_written": ?true|"true"\r/gi)?.length ?? 0;
  expect(marks(write(format, contents))).toBeGreaterThan(marks(write(format, byPeople)));
});

test('with images, Markdown is a folder whose links lead to them', () => {
  const captures = [{ ...contents.captures[0], kind: 'region' }];
  const images = new Map([['cap_1', exportedImage({ dataUrl: 'data:image/png;base64,AP+A' })]]);
  const files = unzipSync(FORMATS.markdown.zip({ ...contents, captures }, { exportedAt: MODIFIED_AT, images }));
  const [, path] = /!\[\]\((.*?)\)/.exec(strFromU8(files['Sleep study.md']));
  expect([...files[path]]).toEqual([0, 255, 128]);
  expect(strFromU8(files['references.bib'])).toContain('@article{author2020naps,');
});
