import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { copyCaptures } from '@/lib/capture/store/copy-captures';
import { completeTag, knownTags } from '@/lib/filing/complete-tag';
import { newSession } from '@/lib/filing/store/sessions';
import { editTags, removeTagEverywhere, renameTag } from '@/lib/filing/store/tags';
import { hasEndOfTag, joinTags, splitTags, tagKey, tidyTags } from '@/lib/model/tag';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { socketCaptureSchema } from '@/lib/protocol/socket-writes';
import { LibrarySearch } from '@/lib/search/store/library-search';
import { mergeSources } from '@/lib/sources/store/edit-sources';
import { unmergeSource } from '@/lib/sources/store/split-source';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { findCaptures } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { countTags, tagSpellings, withSourceTags } from '@/lib/store/queries/tags';
import { restoreFromTrash } from '@/lib/store/trash';
import { addSocketCapture } from '@/lib/sync/store/socket-capture';
import { captureText, freshLibrary, run, saveText } from '../../support/library';

let [naps, tea] = [];
beforeEach(async () => {
  await freshLibrary();
  naps = await captureText('Naps help.', { url: 'https://example.org/naps' });
  tea = await captureText('Tea does not help sleep.', { url: 'https://example.org/tea' });
});

const tag = (table, id, ...add) => run(editTags(table, [id], { add }));
const tagsOn = async (table, id) => (await database[table].get(id)).tags;

test('a tag is one however it is typed', async () => {
  await tag('captures', naps.id, '#Café  Straße ', 'cafe\u0301 STRASSE', '＃ｃａｆé straße', ' # ', 'cafe');
  await tag('captures', naps.id, 'CAFÉ\u00a0strasse');
  expect(await tagsOn('captures', naps.id)).toEqual(['cafe', 'Café Straße']);
  expect(await findCaptures(naps.sessionId, { tag: 'café strasse' })).toMatchObject([{ id: naps.id }]);
  await run(editTags('captures', [naps.id, tea.id], { remove: ['#CAFE', 'café straße'] }));
  expect(await tagsOn('captures', naps.id)).toBeUndefined();
  expect(await database.captures.get(tea.id)).not.toHaveProperty('removedTags');
});

test('any tags are tidy after one pass, and come back from a line as they went in', () => {
  const piece = fc.oneof(fc.string({ unit: 'binary', maxLength: 3 }), fc.constantFrom(...' ,;#＃、\n\u200bßΣa'));
  const written = fc.array(fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join('')));
  const property = fc.property(written, (names) => {
    const tags = tidyTags(names);
    expect(tidyTags(tags)).toEqual(tags);
    expect(splitTags(joinTags(tags))).toEqual(tags);
    expect(new Set(tags.map(tagKey)).size).toBe(tags.length);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a comma in a number parts no tags, and the shape of an apostrophe or a dash makes no other tag', () => {
  expect(splitTags('1,25-dihydroxyvitamin D,2,4-D, 2019,2020,H1,H2,3, naps')).toEqual(
    '1,25-dihydroxyvitamin D|2,4-D|2019|2020|H1|H2|3|naps'.split('|'),
  );
  expect(['1,', '1,2', '1, ', '1,a', 'naps,', '2019,'].map(hasEndOfTag)).toEqual([
    false,
    false,
    true,
    true,
    true,
    true,
  ]);
  expect(tidyTags(['Alzheimer’s', "alzheimer's", 'dose–response', 'dose-response'])).toEqual([
    'Alzheimer’s',
    'dose–response',
  ]);
});

test('completion offers the very tag, then those that begin so, and needs no accents', () => {
  const known = knownTags(['deep sleep', 'Sleep loss', 'sleep', 'SLEEP', 'Émotion']);
  const offered = (typed) => completeTag(known, typed).map(({ name }) => name);
  expect(offered('#Sleep')).toEqual(['sleep', 'Sleep loss', 'deep sleep']);
  expect(offered('emo')).toEqual(['Émotion']);
});

test('what is past a limit is refused, and nothing changes', async () => {
  await expect(tag('captures', naps.id, 'fine', 'x'.repeat(256))).rejects.toThrow(
    'A tag can have 255 characters at most.',
  );
  await tag('captures', naps.id, ...Array.from({ length: 1000 }, (_, index) => `tag ${index}`));
  await expect(tag('captures', naps.id, 'one more')).rejects.toThrow('can have 1,000 tags at most.');
  expect(() => renameTag('tag 1', ' # ')).toThrow('A tag needs a name');
  expect(await tagsOn('captures', naps.id)).toHaveLength(1000);
});

test('Undo takes back one tag and leaves a later one', async () => {
  await tag('captures', naps.id, 'first');
  const { groupId } = await database.history.toCollection().last();
  await tag('captures', naps.id, 'second');
  await undo(groupId);
  expect(await tagsOn('captures', naps.id)).toEqual(['second']);
});

test('tags stay through a new weight, the trash and a copy to another session', async () => {
  await tag('captures', naps.id, 'method');
  await saveText('Naps help.', { url: 'https://example.org/naps', weight: 'red' });
  await run(deleteCaptures([naps.id]));
  expect(await tagSpellings('captures')).toEqual([]);
  await run(restoreFromTrash('captures', naps.id));
  await run(newSession('Other', DEFAULT_CONFIG));
  await copyCaptures([naps.id], (await currentFiling()).session.id);
  const copies = await database.captures.where({ tags: 'method' }).toArray();
  expect(copies).toMatchObject([{ weight: 'red' }, { weight: 'red' }]);
});

test('a tag is renamed and removed in every spelling and on any number of rows, as one step', async () => {
  const many = Array.from({ length: 210 }, (_, index) => ({
    ...tea,
    id: `cap_${index}`,
    tags: [index % 2 ? 'Rest' : 'rest'],
  }));
  await run({ run: (changes) => changes.putAll('captures', many) });
  await tag('captures', naps.id, 'REST', 'sleep');
  await tag('sources', naps.sourceId, 'rest');
  const spellings = async () => [await tagSpellings('captures'), await tagSpellings('sources')];
  const before = await spellings();

  await run(renameTag('rest', 'Sleep'));
  expect(await spellings()).toEqual([['Sleep'], ['Sleep']]);
  expect(await database.captures.where({ tags: 'Sleep' }).count()).toBe(211);
  await run(removeTagEverywhere('sleep'));
  expect(await spellings()).toEqual([[], []]);
  await undo();
  await undo();
  expect(await spellings()).toEqual(before);
});

test('merged sources have the tags of both, and each its own again once they are split', async () => {
  await tag('sources', naps.sourceId, 'both', 'naps', 'regretted');
  await run(editTags('sources', [naps.sourceId], { remove: ['regretted'] }));
  await tag('sources', tea.sourceId, 'Both', 'tea', 'regretted', 'dull');
  await run(mergeSources(naps.sourceId, [tea.sourceId]));
  expect(await tagsOn('sources', naps.sourceId)).toEqual(['both', 'dull', 'naps', 'regretted', 'tea']);

  await run(editTags('sources', [naps.sourceId], { add: ['later'], remove: ['dull'] }));
  await run(unmergeSource(naps.sourceId, tea.sourceId, 'src_parted'));
  expect(await tagsOn('sources', naps.sourceId)).toEqual(['both', 'later', 'naps']);
  expect(await tagsOn('sources', 'src_parted')).toEqual(['Both', 'regretted', 'tea']);
});

test('a tag that is renamed while two sources are merged goes back to its own', async () => {
  await tag('sources', naps.sourceId, 'naps', 'rest', 'both');
  await tag('sources', tea.sourceId, 'tea', 'calm', 'both');
  await run(mergeSources(naps.sourceId, [tea.sourceId]));
  for (const [name, to] of Object.entries({ tea: 'drinks', naps: 'dozing', both: 'Shared', rest: 'calm' }))
    await run(renameTag(name, to));
  await run(unmergeSource(naps.sourceId, tea.sourceId, 'src_parted'));
  expect(await tagsOn('sources', naps.sourceId)).toEqual(['calm', 'dozing', 'Shared']);
  expect(await tagsOn('sources', 'src_parted')).toEqual(['calm', 'drinks', 'Shared']);
});

test('the filter finds a capture by its source’s tag too, and counts it once', async () => {
  await tag('sources', tea.sourceId, 'Chapter 2', 'caffeine');
  await tag('captures', tea.id, 'chapter 2');
  await tag('captures', naps.id, 'chapter 2');
  const found = async (filter) => (await findCaptures(naps.sessionId, filter)).map(({ id }) => id);
  expect(await found({ tag: 'CAFFEINE' })).toEqual([tea.id]);
  expect(await found({ tag: 'caffeine', sourceId: tea.sourceId })).toEqual([tea.id]);
  expect(await found({ tag: 'chapter 2' })).toEqual([tea.id, naps.id]);
  expect(countTags(await withSourceTags(await findCaptures(naps.sessionId, {})))).toMatchObject([
    { name: 'chapter 2', count: 2 },
    { name: 'caffeine', count: 1 },
  ]);
});

test('a program can send tags with a capture, and is told what is wrong with them', async () => {
  const sent = (tags) => socketCaptureSchema.safeParse({ text: 'Sent.', weight: 'red', tags });
  const data = { ...sent(['#sleep', 2020, 'Sleep']).data, id: 'cap_sent', timestamp: naps.createdAt };
  await run(addSocketCapture(data, DEFAULT_CONFIG));
  expect(await tagsOn('captures', 'cap_sent')).toEqual(['2020', 'sleep']);
  expect(sent(['x'.repeat(256)]).error.issues[0].message).toBe('A tag can have 255 characters at most');
  expect(sent({ name: 'sleep' }).error.issues[0].message).toBe('Give a list of words');
});

async function found(text, filter = {}) {
  const library = new LibrarySearch();
  await library.rows.open();
  await library.rows.catchUp(() => undefined);
  const { ids, rows } = await library.search({ text, filter, limit: 50 });
  return [...ids, ...rows.map(({ id }) => id)];
}

test('tags that differ only in a sign are found apart', async () => {
  await tag('captures', naps.id, 'C++', 'CD4+', '睡眠不足');
  await tag('captures', tea.id, 'C#', 'CD4-');
  for (const text of ['#"C++"', '#c+', '#"cd4+"', '#睡眠']) expect(await found(text), text).toEqual([naps.id]);
  for (const text of ['#"C#"', '#"CD4-"']) expect(await found(text), text).toEqual([tea.id]);
  for (const text of ['#"C"', '#"CD4"']) expect(await found(text), text).toEqual([]);
  expect(await found('#cd4')).toEqual([tea.id, naps.id]);
});

test('a minus does not find a plus', async () => {
  await tag('captures', naps.id, '-ve');
  await tag('captures', tea.id, '+ve');
  expect([await found('#"-ve"'), await found('#+ve')]).toEqual([[naps.id], [tea.id]]);
});

test.each([
  ['Alzheimer’s disease', "#alzheimer's"],
  ['⭐ important', '#important'],
  ['⭐ important', '#⭐'],
  ['[draft]', '#"draft"'],
  ['Sleep/physiology', '#sleep-physiology'],
  ['CD4−', '#"cd4-"'],
  ['method', '#method?'],
  ['?', '#?'],
  ['@todo', '#@'],
  ['@todo', '#todo'],
  ['−20', '#"-20"'],
  ['2,4-D', '#2,4-d'],
])('the tag %s is found by %s', async (name, text) => {
  await tag('captures', naps.id, name);
  await tag('captures', tea.id, 'other');
  expect(await found(text)).toEqual([naps.id]);
});

test('a word finds tags too, and with # it finds tags alone', async () => {
  await tag('captures', naps.id, 'Sleep loss', '⭐');
  await tag('sources', tea.sourceId, 'caffeine');
  expect(await found('sleep')).toEqual([tea.id, naps.id]);
  for (const text of ['#sle', '#sleep-loss', 'naps #"SLEEP loss"', '#"sleep l', '#⭐ #sleep'])
    expect(await found(text), text).toEqual([naps.id]);
  for (const text of ['#"sleep"', '#loss', '#sleep tea']) expect(await found(text), text).toEqual([]);
  expect(await found('help', { tag: 'sleep loss' })).toEqual([naps.id]);
  expect(await found('#caffeine')).toEqual([tea.id, tea.sourceId]);
  expect(await found('help', { tag: 'Caffeine' })).toEqual([tea.id]);
  expect(await found('help', { tag: 'caff' })).toEqual([]);
  expect(await found('caffeine')).toEqual([tea.id, tea.sourceId]);
});
