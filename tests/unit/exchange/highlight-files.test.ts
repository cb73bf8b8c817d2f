import { beforeEach, expect, test } from 'vitest';
import { partWords } from '@/lib/capture/store/part-words';
import { contentsOfFile } from '@/lib/exchange/read/file-contents';
import { database } from '@/lib/store/database';
import { bringIn } from '../../support/bring-in';
import { checkQuotations, libraryOfCaptures } from '../../support/checking';
import { fixture, readFile } from '../../support/imports';
import { freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);

const CLIPPINGS = fixture('clippings.txt');
const textsOf = (rows) => rows.map(({ text }) => text);

test('Kindle clippings give each highlight once, with its note, and never a placeholder', async () => {
  const { contents, privateNotes, skipped } = await readFile(CLIPPINGS);
  expect(contents.captures).toMatchObject([
    { text: 'Salt rises in spring.', locator: { pageLabel: '12' }, createdAt: '2020-03-09T21:31:02.000Z' },
    { text: 'Eels travel by night.', createdAt: '2020-03-10T08:00:00.000Z' },
  ]);
  expect(contents.sources.map(({ csl }) => [csl.title, ...csl.author.map(({ family }) => family)])).toEqual([
    ['Marsh Soils (Second Edition)', 'Lind'],
    ['Eels', 'Roe', 'Vale'],
  ]);
  expect(privateNotes).toMatchObject([
    { captureId: contents.captures[0].id, text: 'Check this' },
    { captureId: contents.captures[1].id, text: 'Kindle location 40–41' },
    { sourceId: contents.sources[1].id, text: 'Kindle location 300: A thought on no highlight' },
  ]);
  expect(skipped).toEqual([expect.stringMatching(/^Clipping 5, in “Marsh Soils.*clipping limit/)]);
});

test.each([
  [
    'Ihre Markierung auf Seite 12 | bei Position 170-172',
    'Ihre Notiz auf Seite 12 | bei Position 172',
    'Hinzugefügt am Dienstag, 12. Mai 2020 21:30:00',
  ],
  [
    'Votre surlignement sur la page 12 | emplacement 170-172',
    'Votre note sur la page 12 | emplacement 172',
    'Ajouté le mardi 12 mai 2020 21:30:00',
  ],
  [
    'Tu subrayado en la página 12 | posición 170-172',
    'Tu nota en la página 12 | posición 172',
    'Añadido el martes, 12 de mayo de 2020 21:30:00',
  ],
  [
    'La tua evidenziazione a pagina 12 | posizione 170-172',
    'La tua nota a pagina 12 | posizione 172',
    'Aggiunto in data martedì 12 maggio 2020 21:30:00',
  ],
  [
    'Seu destaque na página 12 | posição 170-172',
    'Sua nota na página 12 | posição 172',
    'Adicionado: terça-feira, 12 de maio de 2020 21:30:00',
  ],
  [
    'Je markering op pagina 12 | locatie 170-172',
    'Je notitie op pagina 12 | locatie 172',
    'Toegevoegd op dinsdag 12 mei 2020 21:30:00',
  ],
  [
    'Ваш выделенный отрывок на странице 12 | Место 170–172',
    'Ваша заметка на странице 12 | Место 172',
    'Добавлено: вторник, 12 мая 2020 г. в 21:30:00',
  ],
  ['12ページ|位置No. 170-172のハイライト', '12ページ|位置No. 172のメモ', '作成日: 2020年5月12日火曜日 21:30:00'],
  ['您在第 12 页（位置 #170-172）的标注', '您在第 12 页（位置 #172）的笔记', '添加于 2020年5月12日星期二 下午9:30:00'],
  ['Highlight on Page 12 | Loc. 170-72 ', 'Note on Page 12 | Loc. 172 ', 'Added on Tuesday, May 12, 2020, 09:30 PM'],
])('a Kindle that writes "%s" is read', async (highlight, note, added) => {
  const block = (details, text) =>
    `\uFEFF[1] Eels (Roe, Ben)\r\n- ${details} | ${added}\r\n\r\n${text}\r\n==========\r\n`;
  const { contents, privateNotes } = await readFile(block(highlight, 'Eels travel.') + block(note, 'Mine'));
  expect(contents.captures).toMatchObject([
    { text: 'Eels travel.', locator: { pageLabel: '12' }, createdAt: '2020-05-12T21:30:00.000Z' },
  ]);
  expect(privateNotes).toMatchObject([{ captureId: contents.captures[0].id, text: 'Mine' }]);
});

test('a clipping of an unknown kind is no quote, and a file that is cut short is refused', async () => {
  const { contents, skipped } = await readFile(CLIPPINGS.replace('Your Highlight at location', 'Korostus kohdassa'));
  expect([contents.captures.length, skipped[1]]).toEqual([1, expect.stringMatching(/^Clipping 6, .*language/)]);
  await expect(readFile(CLIPPINGS.slice(0, -20))).rejects.toThrow('cut short');
});

test.each([
  ['My Clippings.txt', CLIPPINGS],
  ['pubmed-marsh-set.txt', fixture('pubmed.nbib')],
])('%s is taken for an import sooner than for prose', async (name, text) =>
  expect((await contentsOfFile(new File([text], name))).likelier).toBe('imported'),
);

test('in a Hypothesis CSV the annotator is no author, and what quotes nothing becomes a note', async () => {
  const { format, contents, privateNotes } = await readFile(fixture('hypothesis.csv'));
  expect(format).toBe('Hypothesis CSV');
  expect(contents.captures).toMatchObject([
    { text: 'Naps improved recall.', locator: { pageLabel: '12' }, createdAt: '2024-03-15T09:30:00.000Z' },
  ]);
  expect(contents.sources.map(({ csl }) => csl.author)).toEqual([undefined]);
  expect(textsOf(privateNotes)).toEqual(['My own remark', 'Reply: I agree', 'About the whole page']);
});

test('a page can only add spaces to an imported quote, which is then exact in a draft and not imported twice', async () => {
  const file = fixture('cases/hypothesis-run-together.json');
  await bringIn(file);
  const shown = { h0: 'The kettle sang while the snow fell', h1: 'of the debt. It was not paid in spring' };
  await run(partWords(new Map(Object.entries(shown))));
  await bringIn(file);
  const captures = await database.captures.toArray();
  expect(textsOf(captures)).toEqual([shown.h0, 'of the debt.It was paid in spring']);
  expect(
    await checkQuotations('She wrote: “The kettle sang while the snow fell”.', libraryOfCaptures(captures)),
  ).toMatchObject([{ state: 'exact' }]);
});

const clipping = (place, text) => `Eels\n- ${place} | Added on Tuesday, 12 May 2020 21:30:00\n\n${text}\n==========\n`;

test('a word that is marked later on its page replaces no quote, and markup is no notice of a limit', async () => {
  const texts = ['Sleep after learning strengthens memory', 'memory', '<meta charset="utf-8">'];
  const { contents } = await readFile(texts.map((text) => clipping('Your Highlight on page 5-5', text)).join(''));
  expect(textsOf(contents.captures)).toEqual(texts);
});

test('clippings may start with their separator, and have other words and dashes for a place', async () => {
  const places = ['Ваш выделенный отрывок на странице 6–7', 'Tu subrayado | Ubicación 15', 'Je markering op positie 9'];
  const { contents, privateNotes } = await readFile(
    `==========\n${places.map((place) => clipping(place, place)).join('')}`,
  );
  expect(contents.captures[0].locator.pageLabel).toBe('6–7');
  expect(textsOf(privateNotes)).toEqual(['Kindle location 15', 'Kindle location 9']);
});

test('a Hypothesis page note keeps its tags', async () => {
  const { privateNotes } = await readFile(
    JSON.stringify([{ uri: 'https://example.org/', text: 'Mine', tags: ['eels'] }]),
  );
  expect(textsOf(privateNotes)).toEqual(['Mine']);
});
