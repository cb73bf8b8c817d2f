import { beforeEach, expect, test } from 'vitest';
import { describeAdditions } from '@/lib/exchange/import-preview';
import { ImportJob } from '@/lib/exchange/jobs/import-job';
import { Importer } from '@/lib/exchange/jobs/importer';
import { mergeSources } from '@/lib/sources/store/edit-sources';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { currentFiling } from '@/lib/store/queries/filing';
import { writeBackup } from '@/lib/sync/store/backup';
import { freshLibrary, liveRows, run } from '../../support/library';
import { sampleSession } from '../../support/sample-session';

beforeEach(freshLibrary);

/** An importer in this thread stands in for the Worker. It crashes where `crashesOn` is the file's name. */
async function open(contents, crashesOn = undefined) {
  let importer = new Importer();
  const remote = {
    read: (id, file, reading) =>
      file.name === crashesOn ? Promise.reject(new Error('Crashed')) : importer.read(id, file, reading),
    preview: (choices) => importer.preview(choices),
    write: (choices, page) => importer.write(choices, page),
    cancel: () => importer.cancel(),
  };
  const { session, theme } = await currentFiling();
  const worker = { call: async (ask) => ask(remote), stop: () => (importer = new Importer()) };
  const job = new ImportJob({ sessionId: session.id, themeId: theme.id }, worker);
  const files = Object.entries(contents).map(([path, content]) => ({
    path,
    file: new File([content], path.split('/').at(-1), { lastModified: 1e12 }),
  }));
  await job.add(files);
  return job;
}

function shown({ rows, previews }) {
  const lineOf = ({ id, state }) => {
    const preview = previews.value.get(id);
    return state.value.problem ?? `${preview.format}: ${describeAdditions(preview.added)}`;
  };
  return Object.fromEntries(rows.value.map((row) => [row.path, lineOf(row)]));
}

const write = (job, onProgress = () => undefined, signal = new AbortController().signal) =>
  job.write(onProgress, signal);
const research = async () => ({ ...(await liveRows()), position: undefined });
const quotes = (count, word) =>
  `Quote,Title\n${Array.from({ length: count }, (_, row) => `${word} ${row},On ${word}`).join('\n')}`;
const textsOf = async (table) => (await database[table].toArray()).map(({ text }) => text).sort();

const BIBTEX = '@article{naps2020, title={On naps}, author={Ito, A.}, year=2020, doi={10.1234/naps}}';
const FOLDER = {
  'work/a/refs.txt': BIBTEX,
  'work/b/quotes.csv': 'Quote,Title,DOI\nNaps help.,On naps,10.1234/naps',
  'work/b/same quotes.dat': 'Quote;Title;DOI\nNaps help.;On naps;10.1234/naps',
  'work/c/session.md': JSON.stringify(sampleSession()),
  'work/cut.json': '{"captures": [',
  'work/notes.md': `# Notes\n\nCite it as\n\n${BIBTEX}`,
  'work/photo.png': new Uint8Array([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13]),
  'work/template.json': '{"name": "Essay", "nodes": []}',
  'work/.git/config': 'hidden',
  'work/.DS_Store': 'hidden',
  'work/__MACOSX/notes.md': 'hidden',
  'work/~$draft.txt': 'hidden',
  'work/Thumbs.db': 'hidden',
};

test('each file of a folder is known by its content, and is compared with the files before it', async () => {
  const job = await open({ ...FOLDER, 'work/saved.txt': await writeBackup(() => undefined) });
  expect(shown(job)).toEqual({
    'work/a/refs.txt': 'BibTeX: Adds 1 source',
    'work/b/quotes.csv': expect.stringMatching(/^Spreadsheet: Adds 1 capture/),
    'work/b/same quotes.dat': 'Spreadsheet: Nothing to add',
    'work/c/session.md': expect.stringMatching(/^ARGUS session: Adds \d+ captures/),
    'work/cut.json': expect.stringContaining('cut short'),
    'work/notes.md': 'Markdown: Adds 1 passage',
    'work/photo.png': 'ARGUS does not read this kind of file.',
    'work/saved.txt': expect.stringContaining('It is a backup'),
    'work/template.json': expect.stringContaining('"Load a file…" on the board'),
  });
  expect(job.previews.value.get(1).added.sources).toBe(0);
});

test('a folder is one step of Undo, adds what its preview says, and nothing the second time', async () => {
  const before = await research();
  const job = await open(FOLDER);
  const promised = [...job.previews.value.values()].reduce((sum, { added }) => sum + (added.captures ?? 0), 0);
  const { files, problems, groupId } = await write(job);
  expect([files, problems.size, await database.captures.count()]).toEqual([4, 0, promised]);
  const after = await research();

  await undo(groupId);
  expect({ ...(await research()), sources: [] }).toEqual(before);
  await redo();
  const again = await open(FOLDER);
  await again.choose({ sessionId: job.choices.value.sessionId, themeId: job.choices.value.themeId });
  expect(Object.values(shown(again)).filter((line) => line.includes('Adds'))).toEqual([]);
  expect(await write(again)).toMatchObject({ files: 0, groupId: undefined });
  expect(await research()).toEqual(after);
});

test('a file that can be read in two ways is read as the user says', async () => {
  const job = await open({ 'notes.md': FOLDER['work/notes.md'], 'refs.txt': BIBTEX });
  await job.choose({ switchedIds: [0, 1] });
  expect(shown(job)).toEqual({ 'notes.md': 'BibTeX: Adds 1 source', 'refs.txt': 'Text: Adds 1 passage' });
});

test('files of highlights share one new session', async () => {
  const job = await open({ 'a.csv': quotes(2, 'Naps'), 'b.csv': quotes(3, 'Coffee') });
  await job.choose({ asNewSession: { session: true, highlights: true } });
  await write(job);
  const { session } = await currentFiling();
  expect([session.name, await database.captures.where({ sessionId: session.id }).count()]).toEqual(['a', 5]);
});

test('Cancel keeps the finished files, and takes back the one that it cuts short', async () => {
  const job = await open({ 'a.csv': quotes(2, 'Naps'), 'b.csv': quotes(1000, 'Coffee'), 'c.txt': 'Tea' });
  const cancelling = new AbortController();
  const outcome = await write(job, (done) => done > 0.6 && cancelling.abort(), cancelling.signal);
  expect(outcome).toMatchObject({ isCancelled: true, files: 1 });
  expect([await textsOf('captures'), await textsOf('passages')]).toEqual([['Naps 0', 'Naps 1'], []]);
  await undo();
  await redo();
  expect(await textsOf('captures')).toEqual(['Naps 0', 'Naps 1']);
});

test('a file that the store refuses halfway is taken back, and the others arrive', async () => {
  const job = await open({ 'a.csv': quotes(450, 'Naps'), 'b.csv': quotes(2, 'Coffee'), 'c.txt': 'Tea' });
  const isTaken = (capture) => capture.text === 'Naps 449';
  const probe = await open({ 'a.csv': quotes(450, 'Naps') });
  await write(probe);
  const { rev, ...last } = await database.captures.filter(isTaken).first();
  await undo();
  const { session, theme, subtopic } = await currentFiling();
  const rival = {
    ...last,
    text: 'Rival',
    sourceId: undefined,
    sessionId: session.id,
    themeId: theme.id,
    subtopicId: subtopic.id,
  };
  const rivals = [];
  const outcome = await write(
    job,
    () => rivals[0] ?? rivals.push(run({ run: (changes) => changes.put('captures', rival) })),
  );
  expect([...outcome.problems]).toEqual([[0, expect.stringContaining('has changed')]]);
  expect([await textsOf('captures'), await textsOf('passages')]).toEqual([['Coffee 0', 'Coffee 1', 'Rival'], ['Tea']]);
});

test('a file that crashes the Worker costs the others nothing', async () => {
  const job = await open({ 'a.txt': 'Naps', 'b.txt': 'Huge', 'c.txt': 'Tea' }, 'b.txt');
  expect(shown(job)['b.txt']).toContain('could not be read');
  await write(job);
  expect(await textsOf('passages')).toEqual(['Naps', 'Tea']);
});

test('without a model the summary fails, and the chunks stay', async () => {
  const job = await open({ 'a.txt': 'Naps', 'b.txt': 'Tea' });
  await job.choose({ textAs: 'both' });
  const { problems, files } = await write(job);
  expect([problems.size, files, await textsOf('passages')]).toEqual([2, 2, ['Naps', 'Tea']]);
});

test('two files whose sources were merged add nothing when they are imported again', async () => {
  const files = { 'a.txt': 'Naps help.', 'b.txt': 'Tea helps.' };
  await write(await open(files));
  const [a, b] = await database.sources.toCollection().primaryKeys();
  await run(mergeSources(a, [b]));
  expect(await write(await open(files))).toMatchObject({ files: 0 });
  expect(await textsOf('passages')).toEqual(['Naps help.', 'Tea helps.']);
});

test("of two cite keys for one work, the first file's stays, also the second time", async () => {
  const files = { 'a.bib': BIBTEX, 'b.bib': BIBTEX.replace('naps2020', 'ito') };
  await write(await open(files));
  expect(await write(await open(files))).toMatchObject({ files: 0 });
  expect(await database.sources.toArray()).toMatchObject([{ citeKey: 'naps2020' }]);
});
