import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plugins } from '@citation-js/core';
import '@citation-js/plugin-ris';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { readPart } from '@/lib/exchange/store/export-part';
import { correctSource, markKeysExported, mergeSources } from '@/lib/sources/store/edit-sources';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { currentFiling } from '@/lib/store/queries/filing';
import { bringIn } from '../../support/bring-in';
import { write } from '../../support/imports';
import { captureText, freshLibrary, run } from '../../support/library';
import { need } from '../../support/needs';

beforeEach(freshLibrary);

const activeId = async () => (await currentFiling()).session.id;
const exported = async (format) => write(format, await readPart({ sessionId: await activeId() }));
const keysInLibrary = async () =>
  (await database.sources.orderBy('citeKey').toArray()).map(({ citeKey, formerKeys = [] }) => [citeKey, ...formerKeys]);
const sourceAt = async (path) => (await captureText(`From ${path}.`, { url: `https://example.org/${path}` })).sourceId;
const rekey = (id, citeKey) => run(correctSource(id, { csl: {}, citeKey }));

async function mergedPair() {
  const [other, kept] = [await sourceAt('preprint'), await sourceAt('paper')];
  await run(markKeysExported(['examplenaps']));
  await run(mergeSources(kept, [other]));
  return kept;
}

test('a merged source’s key stays with its work, and is given to no other', async () => {
  await mergedPair();
  const third = await sourceAt('third');
  expect(await keysInLibrary()).toEqual([['examplenapsb', 'examplenaps'], ['examplenapsc']]);
  await expect(rekey(third, 'examplenaps')).rejects.toThrow('Another source is still cited by');
  await bringIn('@book{examplenaps, title={Another work}}', 'other.bib');
  expect((await keysInLibrary()).flat().filter((key) => key === 'examplenaps')).toHaveLength(1);
});

test('a source whose key is taken passes over a former key too', async () => {
  const [kept, other] = [await sourceAt('paper'), await sourceAt('preprint')];
  await run(mergeSources(kept, [other]));
  const namesake = { ...(await database.sources.get(kept)), id: 'src_new', keys: [], formerKeys: undefined };
  await run({ run: (changes) => changes.put('sources', namesake) });
  expect(await keysInLibrary()).toEqual([['examplenaps', 'examplenapsb'], ['examplenapsc']]);
});

test('undoing a merge gives the key back', async () => {
  await mergedPair();
  await undo();
  expect(await keysInLibrary()).toEqual([['examplenaps'], ['examplenapsb']]);
});

test('a changed key goes on naming its work, and a bibliography repeats the entry under those that were exported', async () => {
  const id = await sourceAt('paper');
  const written = async () => JSON.parse(await exported('csl-json')).map((entry) => entry.id);
  await rekey(id, 'first');
  await run(markKeysExported(['first']));
  await rekey(id, 'second');
  expect(await keysInLibrary()).toEqual([['second', 'examplenaps', 'first']]);
  await bringIn('@misc{zotero, title={On naps}, url={https://example.org/paper}}', 'zotero.bib');
  expect(await written()).toEqual(['zotero', 'first']);
  // The command line's export is heard of late.
  await run(markKeysExported(['examplenaps']));
  expect(await written()).toEqual(['zotero', 'examplenaps', 'first']);
  for (let step = 0; step < 3; step++) await undo();
  expect(await database.sources.get(id)).toMatchObject({ citeKey: 'examplenaps', formerKeys: ['first'] });
});

test.each([
  ['bibtex', 'bib'],
  ['ris', 'ris'],
  ['csl-json', 'json'],
])('Pandoc resolves a former key in the %s, and importing that makes one work', async (format, extension) => {
  need('pandoc');
  await mergedPair();
  const text = await exported(format);
  const folder = mkdtempSync(join(tmpdir(), 'argus-keys-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // Debian's Pandoc reads no RIS, so citation-js converts that.
  const asCsl = (tags) => ({ ...plugins.input.data(tags, '@ris/record'), id: tags.ID });
  const bibliography = join(folder, format === 'bibtex' ? 'references.bib' : 'references.json');
  writeFileSync(
    bibliography,
    format === 'ris' ? JSON.stringify(plugins.input.data(text, '@ris/file').map(asCsl)) : text,
  );
  for (const key of ['examplenaps', 'examplenapsb']) {
    const options = ['--citeproc', `--bibliography=${bibliography}`, '--fail-if-warnings', '--to=plain'];
    const { stdout, stderr } = spawnSync('pandoc', options, { input: `[@${key}]`, encoding: 'utf8' });
    expect([stderr, stdout]).toEqual(['', expect.stringContaining('https://example.org/paper')]);
  }

  await bringIn(text, `references.${extension}`);
  expect(await keysInLibrary()).toEqual([['examplenapsb', 'examplenaps']]);
  await freshLibrary();
  await bringIn(text, `references.${extension}`);
  expect(await keysInLibrary()).toEqual([['examplenapsb', 'examplenaps']]);
  expect(JSON.stringify(await database.sources.toArray())).not.toMatch(/same.?as/);
});

test('a session’s JSON carries the former keys', async () => {
  await mergedPair();
  const text = await exported('json');
  await freshLibrary();
  await bringIn(text, 'session.json');
  expect(await keysInLibrary()).toEqual([['examplenapsb', 'examplenaps']]);
});
