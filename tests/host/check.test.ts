import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyId, textId } from '@/lib/model/copy';
import { now } from '@/lib/model/time';
import { writeWholeText } from '@/lib/model/whole-text';
import { pdfText } from '../support/checking';
import { noteMark, paragraph, run, wordFile } from '../support/word-file';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

test('check catches a changed number in a draft, against every session, one session or a file', async () => {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  const { library } = extension;
  const naps = library.capture('Naps improved recall by 12% in adults.');
  const diet = library.capture('Breakfast made no difference.', { sessionId: library.addSession('Second paper') });
  library.trash('captures', library.capture('Coffee helps bees remember.').id);
  await extension.sync();
  await extension.quit();

  const draft = join(computer.root, 'draft.md');
  const check = (text, ...args) => {
    writeFileSync(draft, text);
    return computer.argus(['check', draft, ...args]);
  };
  const bent = '\ufeff# Draft\r\n\r\nThey “improved recall by 21%”.\r\n\r\n> Breakfast made no difference.\r\n';
  const found = await check(bent, '--json');
  expect(found.code).toBe(1);
  expect(JSON.parse(found.stdout)).toMatchObject([
    { quote: 'improved recall by 21%', line: 3, state: 'altered', capture_id: naps.id, citation: 'none' },
    { quote: 'Breakfast made no difference.', line: 5, state: 'exact', capture_id: diet.id },
  ]);
  expect((await check(bent)).stdout).toContain('improved recall by [-12%-] {+21%+}');
  const sessionFile = join(computer.folderOf(library), `${library.sessionId}.json`);
  for (const narrowing of [
    ['--session', 'Thesis'],
    ['--from', sessionFile],
  ]) {
    expect(JSON.parse((await check(bent, '--json', ...narrowing)).stdout)).toMatchObject([
      { state: 'altered' },
      { state: 'unknown', capture_id: null },
    ]);
  }

  expect((await check('"Coffee helps bees remember."')).code).toBe(0);
  expect((await check('"Coffee helps bees remember."', '--strict')).code).toBe(1);
  expect(await check('', '--json')).toEqual({ code: 0, stdout: '[]\n', stderr: '' });
  expect(await check(Buffer.from(bent, 'utf16le'))).toEqual(await check(bent));
  expect(await check(Buffer.from('“Für”', 'latin1'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('UTF-8'),
  });
});

const NAPS = 'short naps improved the recall of tired adults';
const UNQUOTED = 'every volunteer slept in a darkened room for twenty minutes after lunch';

/** A library with a kept PDF of Oak's, which has one capture, and an imported file of Elm's. */
async function withKeptTexts() {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  const { library } = extension;
  const [oak, elm] = ['oak', 'elm'].map((citeKey) =>
    library.edit('sources', library.addSource(`On ${citeKey}s`).id, { citeKey }),
  );
  library.capture('We began in spring.', { sourceId: oak.id });
  const pdf = { hash: 'a'.repeat(64), size: 1, type: 'application/pdf', url: '', name: 'oak.pdf', title: '' };
  const copy = library.put('copies', { ...pdf, id: copyId(pdf), sourceId: oak.id, createdAt: now() });
  const bytes = writeWholeText(
    pdfText([`We began in spring. Then ${UNQUOTED}.`, `Zebras aside, ${NAPS}.`], 41),
    copy.id,
  );
  const file = { hash: createHash('sha256').update(bytes).digest('hex'), size: bytes.length };
  const text = library.put('texts', { ...file, id: textId(file), copyId: copy.id, words: 27, createdAt: now() });
  const sessionId = library.addSession('Second paper');
  const filing = { sessionId, themeId: `${sessionId}_Sleep`, sourceId: elm.id };
  library.put('filedSources', { ...filing, id: 'filed_1', createdAt: now() });
  const passage = { kind: 'chunk', order: 0, modelWritten: false, locator: { kind: 'none' } };
  library.put('passages', {
    ...filing,
    ...passage,
    id: 'passage_1',
    filedSourceId: 'filed_1',
    text: 'Coffee **helps** bees remember.',
  });
  await extension.sync();

  const folder = computer.folderOf(library);
  const [textPath, index] = [join(folder, 'files', file.hash), join(folder, 'text-index')];
  mkdirSync(join(folder, 'files'), { recursive: true });
  writeFileSync(textPath, bytes);
  function check(draft, name = 'draft.md', ...args) {
    writeFileSync(join(computer.root, name), draft);
    return computer.argus(['check', join(computer.root, name), ...args]);
  }
  const segments = () =>
    (readdirSync(folder).includes('text-index') ? readdirSync(index) : []).map((name) => join(index, name));
  const indexed = () =>
    segments()
      .map((path) => readFileSync(path, 'latin1'))
      .join();
  const stateOf = async (name) => JSON.parse((await check(`“${NAPS}”`, name, '--json')).stdout)[0].state;
  return { computer, extension, library, text, textPath, index, check, segments, indexed, stateOf };
}

test('check holds quotations and citations against the kept texts, and fails only as it says', async () => {
  const { extension, check } = await withKeptTexts();
  await extension.quit();
  const latex = `\\section{Naps}\nSo \`\`${NAPS}'' \\cite[41]{oak}.\n\n\\enquote{Coffee helps bees remember} \\cite{elm}.`;
  const found = await check(latex, 'draft.tex', '--json');
  expect([found.code, JSON.parse(found.stdout)]).toMatchObject([
    1,
    [
      { line: 2, state: 'exact', capture_id: null, citation: 'wrong_page', right_citation: '\\cite[p.~42]{oak}' },
      { line: 4, state: 'exact', citation: 'right', passage_id: 'passage_1' },
    ],
  ]);
  expect(found.stdout).not.toContain('Zebras');
  const statesIn = async (session) =>
    JSON.parse((await check(latex, 'draft.tex', '--json', '--session', session)).stdout).map(({ state }) => state);
  expect([await statesIn('Thesis'), await statesIn('Second paper')]).toEqual([
    ['exact', 'unknown'],
    ['unknown', 'exact'],
  ]);

  const wrong = await check(`“${NAPS}” [@elm].`);
  expect(wrong).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/:1: exact, wrong source: .*Cite: \[@oak, p. 42\]/s),
  });
  const dead = `“${NAPS}” [@gone].`;
  expect([(await check(dead)).code, (await check(dead, 'draft.md', '--strict')).code]).toEqual([0, 1]);
  const others = await check(`Known [@gone].\n\nThere ${UNQUOTED}.`, 'draft.md', '--strict');
  expect(others).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/:1: source not in library: .*:3: unquoted: /s),
  });
});

test('the index of texts survives two commands at once, damage and a folder that cannot be written', async () => {
  const { extension, index, segments, indexed, stateOf, textPath } = await withKeptTexts();
  await extension.quit();
  expect(await Promise.all(['one.md', 'two.md'].map(stateOf))).toEqual(['exact', 'exact']);
  const [segment, ...others] = segments();
  expect(others).toEqual([]);
  const whole = indexed();
  writeFileSync(segment, whole.replace('naps', 'maps'), 'latin1');
  expect([await stateOf(), indexed()]).toEqual(['exact', whole]);
  rmSync(index, { recursive: true });
  writeFileSync(index, 'no folder');
  expect(await stateOf()).toBe('exact');
  writeFileSync(textPath, readFileSync(textPath, 'utf8').replace('tired', 'fired'));
  expect(await stateOf()).toBe('unknown');
});

test('erased words leave the index, also that of an earlier library', async () => {
  const { computer, extension, library, text, segments, indexed, stateOf } = await withKeptTexts();
  await stateOf();
  expect(indexed()).toContain('coffee');
  library.erase('passages', 'passage_1');
  await extension.sync();
  await expect.poll(segments).toEqual([]);
  await stateOf();
  expect(indexed()).toContain('zebras');
  await extension.quit();

  const next = await connectExtension(computer);
  const { changes } = await next.link.call('readLibrary', { libraryId: library.id, offset: 0 });
  for (const change of changes) next.library.record(change);
  await next.sync();
  next.library.erase('texts', text.id);
  await next.sync();
  await expect.poll(() => readdirSync(computer.folderOf(library))).not.toContain('text-index');
  await next.quit();
});

test('check reports a Word file’s quotation as it was typed, under its paragraph', async () => {
  const computer = await installedHost();
  const [draft, quotes] = ['draft.docx', 'quotes.csv'].map((name) => join(computer.root, name));
  const quote = 'The gene *per* and 2*3 of [its] kin @ night';
  const footnotes = [paragraph(run(`See “${quote}”.`))];
  writeFileSync(draft, wordFile(paragraph(run('One.')) + paragraph(run('Two.') + noteMark(1)), { footnotes }));
  writeFileSync(quotes, `quote,url\n${quote},https://example.org/a\n`);
  const { stdout } = await computer.argus(['check', draft, '--from', quotes, '--json']);
  expect(JSON.parse(stdout)).toMatchObject([{ quote, line: 2, state: 'exact' }]);
});

test('check prints no control code, and takes no place in a file for a printed page', async () => {
  const computer = await installedHost();
  const [draft, quotes] = ['draft.md', 'annotations.json'].map((name) => join(computer.root, name));
  const selector = [
    { type: 'TextQuoteSelector', exact: NAPS },
    { type: 'PageSelector', index: 1 },
  ];
  const odd = 'owls \u009b2J and \u202elarks';
  writeFileSync(draft, `“${NAPS}” (Naps, p. 42). “${odd}”`);
  for (const uri of ['https://example.org/naps.pdf', 'urn:x-pdf:0a1b']) {
    const annotation = { id: 'a', uri, document: { title: ['Naps'] }, target: [{ source: uri, selector }] };
    writeFileSync(quotes, JSON.stringify({ annotations: [annotation] }));
    const { stdout } = await computer.argus(['check', draft, '--from', quotes, '--json']);
    expect(JSON.parse(stdout)).toMatchObject([{ citation: 'right' }, { quote: odd }]);
    expect(stdout).not.toMatch(/[\u009b\u202e]/);
  }
  expect((await computer.argus(['check', draft, '--from', quotes])).stdout).toContain('owls 2J and larks');
});
