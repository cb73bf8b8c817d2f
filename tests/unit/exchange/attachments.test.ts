import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { addsAnything } from '@/lib/exchange/import-preview';
import { matchPaths } from '@/lib/exchange/read/file-paths';
import { database } from '@/lib/store/database';
import { newJob, placed, writeJob } from '../../support/importing';
import { freshLibrary } from '../../support/library';
import { column, makePdf } from '../../support/make-pdf';

vi.mock('@/lib/documents/pdf/page/open-pdf', () => ({
  openPdf: async (file) => (await import('../../support/importing')).openInNode(file),
}));
vi.mock('@/lib/documents/pdf/browser/pdf-reader', () => ({ keepsPdfs: { get: async () => true } }));

beforeEach(freshLibrary);

const found = (written, paths, from = '') => {
  const matches = matchPaths(
    written,
    paths.map((path) => ({ path })),
    from,
  );
  return written.map((path) => matches.get(path)?.path);
};

test.each([
  'files/12/Müller 100%.pdf',
  './files/13/../12/Müller 100%.pdf',
  'C:\\Users\\me\\Export\\files\\12\\MÜLLER 100%.PDF',
  '/Users/me/Zotero/12/Mu\u0308ller 100%.pdf',
  'file:///home/me/files/12/M%C3%BCller%20100%25.pdf',
])('%s is found', (path) => {
  const paths = ['out/files/12/Müller 100%.pdf', 'out/files/13/Müller 100%.pdf'];
  expect(found([path], paths, 'out/')).toEqual([paths[0]]);
});

test('a name alone finds a file only where nothing else could be meant', () => {
  expect(found(['/Users/me/Papers/naps.pdf'], ['pdfs/naps.pdf'])).toEqual(['pdfs/naps.pdf']);
  expect(found(['/Users/me/Papers/naps.pdf'], ['a/naps.pdf', 'b/naps.pdf'])).toEqual([undefined]);
  expect(found(['files/12/Full Text.pdf'], ['files/13/Full Text.pdf'])).toEqual([undefined]);
  expect(found(['tea/paper.pdf', 'naps/paper.pdf'], ['out/naps/paper.pdf'])).toEqual([undefined, 'out/naps/paper.pdf']);
});

test('whichever files are missing, no entry gets another one’s', () => {
  const entries = fc.uniqueArray(fc.tuple(fc.nat(30), fc.constantFrom('a.pdf', 'b.pdf'), fc.boolean()), {
    selector: ([folder]) => folder,
  });
  fc.assert(
    fc.property(entries, (all) => {
      const own = all.map(([folder, name, isThere]) => (isThere ? `out/files/${folder}/${name}` : undefined));
      expect(
        found(
          all.map(([folder, name]) => `D:\\x\\${folder}\\${name}`),
          own.filter(Boolean),
        ),
      ).toEqual(own);
    }),
    { seed: 1 },
  );
});

const HIGHLIGHT =
  '/Annots [<< /Subtype /Highlight /Rect [70 669 540 681] /QuadPoints [70 681 540 681 70 669 540 669] /Contents (Mine) >>]';
const MARKED = makePdf([column(['Naps improved recall.'])], { info: { Title: 'Some other work' }, page: HIGHLIGHT });
const entry = (type, key, title, file) =>
  `@${type}{${key}, title={${title}}, author={Ito, Aya}, year=2020, file={${file}}}\n`;

async function open(contents) {
  const job = await newJob();
  await job.add(placed(contents));
  return job;
}

const keyOf = async ({ sourceId }) => (await database.sources.get(sourceId)).citeKey;

test.each([
  [
    'refs.bib',
    [
      entry('article', 'naps', 'On naps', 'PDF:files/1/Full Text.pdf:application/pdf'),
      entry('book', 'scan', 'A scan', 'files/2/Full Text.pdf'),
      entry('book', 'lost', 'Lost', 'files/3/Full Text.pdf'),
    ],
  ],
  [
    'refs.ris',
    ['naps', 'scan', 'lost'].map(
      (key, index) => `TY  - BOOK\nID  - ${key}\nTI  - On ${key}\nL1  - files/${index + 1}/Full Text.pdf\nER  - \n`,
    ),
  ],
])('a folder with %s attaches each PDF to its entry, once', async (name, entries) => {
  const folder = {
    [`out/${name}`]: entries.join(''),
    'out/files/1/Full Text.pdf': MARKED,
    'out/files/2/Full Text.pdf': makePdf([[]]),
  };
  const job = await open(folder);
  expect(job.previews.value.get(2).unattached.lines).toEqual([
    'lost: files/3/Full Text.pdf is missing, or could not be read',
  ]);
  await writeJob(job);

  expect(await database.sources.count()).toBe(3);
  expect((await Promise.all((await database.copies.toArray()).map(keyOf))).sort()).toEqual(['naps', 'scan']);
  const [[capture], [passage]] = [await database.captures.toArray(), await database.passages.toArray()];
  expect([capture.text, capture.title, await keyOf(capture), await keyOf(passage)]).toEqual([
    'Naps improved recall.',
    'On naps',
    'naps',
    'naps',
  ]);
  expect(await database.privateNotes.toArray()).toMatchObject([{ captureId: capture.id, text: 'Mine' }]);
  expect([...(await open(folder)).previews.value.values()].some(({ added }) => addsAnything(added))).toBe(false);
});

test('a bibliography that came alone gets its files later', async () => {
  const bibliography = { 'refs.bib': entry('article', 'naps', 'On naps', '/home/me/naps.pdf') };
  const alone = await open(bibliography);
  expect(alone.previews.value.get(0).remarks).toEqual([
    'It names 1 PDF. Add the folder with its files to attach them.',
  ]);
  await writeJob(alone);
  await writeJob(await open({ ...bibliography, 'naps.pdf': MARKED }));
  expect([await database.sources.count(), await keyOf(await database.copies.toCollection().first())]).toEqual([
    1,
    'naps',
  ]);
});

test('a file that chapters share is their book’s, and joins no two of them', async () => {
  const chapters = ['Naps', 'Coffee'].map((title) => entry('incollection', title, title, 'book.pdf'));
  const unowned = await open({ 'refs.bib': chapters.join(''), 'book.pdf': MARKED });
  expect(unowned.previews.value.get(1).unattached.count).toBe(2);

  await writeJob(
    await open({ 'refs.bib': chapters[0] + entry('book', 'whole', 'Rest', 'book.pdf'), 'book.pdf': MARKED }),
  );
  expect(await keyOf(await database.captures.toCollection().first())).toBe('whole');
  await writeJob(await open({ 'refs.bib': chapters[1], 'book.pdf': MARKED }));
  expect((await database.sources.toArray()).map(({ csl }) => csl.title).sort()).toEqual(['Coffee', 'Naps', 'Rest']);
});

test('a path of very many folders is compared by its last ones', () => {
  const [path, file] = [`${'a/'.repeat(200_000)}eels.pdf`, { path: 'a/eels.pdf' }];
  expect(matchPaths([path], [file]).get(path)).toBe(file);
});
