import { beforeEach, expect, test } from 'vitest';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { importedNoteId } from '@/lib/exchange/store/planned-library';
import { editTags, renameTag } from '@/lib/filing/store/tags';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { bringIn } from '../../support/bring-in';
import { readFile, write } from '../../support/imports';
import { captureText, freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);

const all = (table) => database[table].toArray();
const tagsIn = (rows) => rows.map(({ tags }) => tags);
const ris = (...lines) => ['TY  - BOOK', 'TI  - Eels', ...lines, 'ER  - '].join('\n');

test.each([
  [
    'BibTeX',
    String.raw`@book{a, title={Eels}, keywords={R\&D, caf{\'e},to read, To Read,}}`,
    ['café', 'R&D', 'to read'],
  ],
  [
    'BibTeX with a field for each',
    '@book{a, title={Eels}, keywords={Memory, Episodic}, keywords={eels}}',
    ['eels', 'Memory, Episodic'],
  ],
  ['RIS', ris('KW  - Memory, Episodic', 'KW  - eels', 'fish; rivers'), ['eels', 'fish', 'Memory, Episodic', 'rivers']],
  ['RIS with one line for all', ris('KW  - fish, eels'), ['eels', 'fish']],
  ['RIS with a key and no title', 'TY  - GEN\nID  - oak\nKW  - eels\nER  - ', ['eels']],
  ['BibTeX over two lines', '@book{a, title={Eels}, keywords={sleep\n    loss, eels}}', ['eels', 'sleep loss']],
  [
    'BibTeX with a comma in braces',
    '@book{a, title={Eels}, keywords={{Memory, Episodic},{DNA} repair}}',
    ['DNA repair', 'Memory, Episodic'],
  ],
  ['BibTeX in double braces', '@book{a, title={Eels}, keywords={{fish, eels}}}', ['eels', 'fish']],
  ['CSL-JSON', [{ type: 'book', title: 'Eels', keyword: 'fish, eels' }], ['eels', 'fish']],
  [
    'PubMed',
    'PMID- 1\nTI  - Eels.\nMH  - *Memory, Episodic/physiology\nOT  - *eels\nSO  - Fish. 2020',
    ['eels', 'Memory, Episodic'],
  ],
  ['a page note', { annotations: [{ uri: 'https://example.org/eels', tags: ['eels'], target: [] }] }, ['eels']],
])('the keywords of %s become tags of the source, and no note', async (_, file, tags) => {
  const { contents, privateNotes } = await readFile(file);
  expect(tagsIn(contents.sources)).toEqual([tags]);
  expect(contents.sources[0].csl).not.toHaveProperty('keyword');
  expect(privateNotes).toEqual([]);
});

const target = [{ source: 'https://example.org/eels', selector: [{ type: 'TextQuoteSelector', exact: 'Eels swim.' }] }];

test.each([
  ['Readwise', 'Highlight,Book Title,Tags,Location,Document tags\nEels swim.,Eels,"fish,eels",1,rivers', ['rivers']],
  [
    'Hypothesis',
    {
      annotations: [
        { id: 'a', uri: target[0].source, tags: ['fish'], target },
        { references: ['a'], tags: ['eels'] },
      ],
    },
  ],
  ['W3C', [{ type: 'Annotation', target, body: ['fish', 'eels'].map((value) => ({ purpose: 'tagging', value })) }]],
])('the tags of %s become tags of the capture', async (_, file, ofSource = undefined) => {
  const { contents, privateNotes } = await readFile(file);
  expect([tagsIn(contents.captures), tagsIn(contents.sources), privateNotes]).toEqual([
    [['eels', 'fish']],
    [ofSource],
    [],
  ]);
});

test('a tag past the limit is named, and costs neither its row nor the other tags', async () => {
  const long = 'x'.repeat(256);
  const table = await readFile(`Quote,Tags\nEels swim.,"${long},fish"`);
  expect(table.warnings).toEqual(['Row 2: some of its tags are left out. A tag can have 255 characters at most']);
  const session = await readFile({
    captures: [
      { text: 'Eels swim.', tags: [long, 'fish'] },
      { text: 'So.', tags: {} },
    ],
  });
  expect(session.skipped).toEqual(['Capture 1, some tags only: A tag can have 255 characters at most']);
  expect(tagsIn([...table.contents.captures, ...session.contents.captures])).toEqual([['fish'], ['fish'], undefined]);
});

async function taggedSession(add) {
  const { id, sourceId, sessionId } = await captureText('Naps help.');
  await run(editTags('captures', [id], { add }));
  await run(editTags('sources', [sourceId], { add }));
  return readSessionContents(sessionId);
}

const AWKWARD = [
  '=1+1',
  '50% {off} & $5 a_b ~ \\input',
  'C#',
  'Memory, Episodic',
  "Parkinson's",
  'ER  - ',
  '睡眠',
  '⭐',
];

test.each([[AWKWARD], [['Memory, Episodic']], [['one', 'two words']]])(
  'the tags %j come back from every format',
  async (add) => {
    const contents = await taggedSession(add);
    const tags = tagsIn(contents.captures);
    for (const format of ['json', 'csv', 'w3c', 'bibtex', 'ris', 'csl-json']) {
      const read = (await readFile(await write(format, contents))).contents;
      expect(tagsIn(read.sources), format).toEqual(tags);
      if (read.captures.length > 0) expect(tagsIn(read.captures), format).toEqual(tags);
    }
  },
);

test('a tag stays text in a spreadsheet and in Markdown, and one that was removed leaves no trace', async () => {
  const { session, captures } = await taggedSession(['=1+1', '[a](b)', 'secret']);
  await run(editTags('captures', [captures[0].id], { remove: ['secret'] }));
  const contents = { ...(await readSessionContents(session.id)), sources: [] };
  expect(await write('csv', contents)).toContain(`"'=1+1, [a](b)"`);
  expect(await write('markdown', contents)).toContain(String.raw`Tags: \=1+1, \[a](b)`);
  expect(JSON.parse(await write('w3c', contents))[0].body).toContainEqual({
    type: 'TextualBody',
    purpose: 'tagging',
    value: '=1+1',
  });
  expect(await write('json', contents)).not.toMatch(/secret|removed/i);
});

test('the files of a library with no tags say nothing of them', async () => {
  const contents = await taggedSession([]);
  for (const format of ['json', 'csv', 'markdown', 'w3c', 'bibtex', 'ris', 'csl-json'])
    expect(await write(format, contents), format).not.toMatch(/\btags\b|_tags|keyword|KW/i);
});

const FILES = {
  sources: (note, tags) => `@book{a, title={Eels}, annote={${note}}, keywords={${tags}}}`,
  captures: (note, tags) => `Quote,Title,Note,Tags\nEels swim.,Eels,${note},"${tags}"`,
};

test.each(Object.entries(FILES))(
  'importing again adds new tags to %s, and none that the user took off',
  async (table, file) => {
    await bringIn(file('', 'dull, eels, fish'), 'eels.txt');
    const [{ id }] = await all(table);
    await run(editTags(table, [id], { add: ['mine'], remove: ['dull'] }));
    await run(renameTag('fish', 'animals'));
    const again = () => bringIn(file('', 'Dull, EELS, fish, rivers'), 'eels.txt');
    await again();
    expect(tagsIn(await all(table))).toEqual([['animals', 'eels', 'mine', 'rivers']]);
    await undo();
    expect(tagsIn(await all(table))).toEqual([['animals', 'eels', 'mine']]);
    await again();
    expect(tagsIn(await all(table))).toEqual([['animals', 'eels', 'mine', 'rivers']]);
  },
);

test.each(
  Object.entries(FILES).flatMap(([table, file]) => [
    [table, 'with the same tags', file, 'fish, eels'],
    [table, 'with other tags', file, 'fish, eels, rivers'],
    [table, 'and was rewritten', file, 'fish, eels', 'In my own words'],
  ]),
)('a note on %s that an earlier import made %s is left alone', async (table, _, file, tags, rewritten = undefined) => {
  await bringIn(file('', ''), 'eels.txt');
  const subject = { [table === 'sources' ? 'sourceId' : 'captureId']: (await all(table))[0].id };
  const text = 'Why?\n\nTags: fish, eels';
  await run(setPrivateNote(importedNoteId({ ...subject, text }), subject, rewritten ?? text));
  const notes = await all('privateNotes');

  await bringIn(file('Why?', tags), 'eels.txt');
  expect(await all('privateNotes')).toEqual(notes);
  expect(tagsIn(await all(table))).toEqual([tags.split(', ').sort()]);
});
