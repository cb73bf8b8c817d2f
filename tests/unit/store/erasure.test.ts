import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Erasure } from '@/lib/model/erasure';
import { now } from '@/lib/model/time';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { emptyTrash, listTrash } from '@/lib/store/trash';
import { captureText, freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);
afterEach(() => vi.useRealTimers());

const SECRET = 'Dr Ames altered the second trial’s figures.';
const remove = (table, { id }) => run({ label: 'Delete', run: (changes) => changes.remove(table, [id]) });
const put = (table, row) => run({ label: 'Add', run: (changes) => changes.put(table, row) });
const everything = async () => JSON.stringify(await Promise.all(database.tables.map((table) => table.toArray())));

const neighbour = (text) =>
  captureText(text, {
    context: { before: 'The trials took a year.', after: `${SECRET} Nobody asked.`, heading: 'The second trial' },
    anchor: { exact: text, prefix: 'The trials took a year. ', suffix: ` ${SECRET}`.slice(0, 32) },
  });

test('the words leave a neighbour’s context, also one in the trash, and the comment on their card', async () => {
  const [secret, kept, late] = [await captureText(SECRET), await neighbour('Naps help.'), await neighbour('Naps')];
  const { id, sessionId } = secret;
  const fields = { comment: 'Ask Ames about this' };
  await put('boardNodes', { id, sessionId, kind: 'evidence', live: true, x: 0, y: 0, fields, createdAt: now() });
  await remove('captures', secret);
  const askedAt = await currentRevision();
  await remove('captures', late);
  await emptyTrash(askedAt);

  expect(await everything()).not.toContain('Ames');
  expect(await listTrash(['captures'], 9)).toMatchObject([{ id: late.id }]);
  const { text, context, anchor } = await database.captures.get(kept.id);
  expect({ text, context, anchor }).toEqual({
    text: 'Naps help.',
    context: { before: 'The trials took a year.', after: '', heading: 'The second trial' },
    anchor: { exact: 'Naps help.', prefix: 'The trials took a year. ' },
  });
});

test('an erased question leaves the later turns that were sent with it', async () => {
  const { sessionId, themeId } = await captureText('Naps help.');
  const turn = (id, question, earlier) => ({
    ...{ id, sessionId, themeId, question, earlier, createdAt: now(), text: 'Perhaps.', level: 'theme' },
    ...{ retrieval: 'keywords', excerpts: [], excerptIds: [], notices: [], isNotInLibrary: false },
  });
  await put('exchanges', turn('first', 'Did Ames lie?', []));
  await put('exchanges', turn('second', 'Why?', [{ question: 'Did Ames lie?', text: 'Perhaps.' }]));
  await remove('exchanges', { id: 'first' });
  await emptyTrash(await currentRevision());
  expect(await everything()).not.toContain('Ames');
  expect(await database.exchanges.count()).toBe(1);
});

test('a clock that is set back does not keep anything in the trash', async () => {
  await remove('captures', await captureText(SECRET));
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2001-01-01') });
  await emptyTrash(await currentRevision());
  expect(await everything()).not.toContain('Ames');
});

test('a context goes if it has three words of the quote, and stays if it is from elsewhere on the page', () => {
  const words = Array.from({ length: 120 }, (_, number) => `w${(number * 7919).toString(36)}x${number}`);
  const span = fc.tuple(fc.nat(80), fc.integer({ min: 1, max: 40 })).map(([start, length]) => [start, start + length]);
  const property = fc.property(span, span, (quote, context) => {
    const row = { id: 'cap_1', pageKey: 'page', text: words.slice(...quote).join(' ') };
    const before = words
      .slice(...context)
      .join('\n')
      .toUpperCase();
    const other = { id: 'cap_2', pageKey: 'page', text: 'Kept', context: { before, after: '' } };
    const cleaned = new Erasure([{ table: 'captures', id: row.id, row }]).clean('captures', other);
    const shared = Math.min(quote[1], context[1]) - Math.max(quote[0], context[0]);
    if (shared >= 3) expect(cleaned).toEqual({ ...other, context: { before: '', after: '' } });
    if (shared <= 0) expect(cleaned).toBeUndefined();
  });
  fc.assert(property, { seed: 15, numRuns: 500 });
});
