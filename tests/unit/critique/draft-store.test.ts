import { beforeEach, expect, test } from 'vitest';
import { keepOpenedDraft, saveDraft, stateOfOriginals, storedOpenedDraft } from '@/lib/critique/store/draft';
import { countUnreadCopies } from '@/lib/documents/files/store/kept-copies';
import { keepText } from '@/lib/documents/files/store/kept-texts';
import { addPageCopy } from '@/lib/documents/web/store/page-copies';
import { now } from '@/lib/model/time';
import { captureText, freshLibrary, pdfToKeep, run } from '../../support/library';

beforeEach(freshLibrary);

test('a copy is unread until it has its text, which is a reason to check again', async () => {
  const { id, url } = await captureText('Naps help.');
  const bytes = Buffer.from('<article>Naps help.</article>');
  const page = { bytes, hash: pdfToKeep(bytes).hash, url, title: 'On naps', createdAt: now() };
  const copy = await run(addPageCopy(page, [{ id }]));
  const before = await stateOfOriginals();
  expect(await countUnreadCopies()).toBe(1);
  await keepText(copy, { text: 'Naps help.', places: [{ start: 0, locator: { kind: 'web' } }] });
  expect(await countUnreadCopies()).toBe(0);
  expect(await stateOfOriginals()).not.toBe(before);
});

test('clearing the pasted text leaves the Word file', async () => {
  const word = { name: 'a.docx', draft: { format: 'word', markdown: 'Naps.' } };
  await saveDraft({ base: '', text: 'Typed.' });
  await keepOpenedDraft(word);
  await saveDraft({ base: 'Typed.', text: '' });
  expect(await storedOpenedDraft()).toEqual(word);
});
