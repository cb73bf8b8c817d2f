import { beforeEach, expect, test } from 'vitest';
import { startClaim } from '@/lib/argument/store/claims';
import { correctQuote, restoreOriginal, retakeQuote } from '@/lib/capture/store/corrections';
import { doubtedCaptures } from '@/lib/capture/store/doubts';
import { doubtAbout } from '@/lib/documents/pdf/earlier-quotes';
import { recordAudit, unauditedQuotes } from '@/lib/documents/pdf/store/audit';
import { readSessionJson } from '@/lib/exchange/read/read-session-json';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { undo } from '@/lib/store/history';
import { getCapture } from '@/lib/store/queries/captures';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { captureText, freshLibrary, liveRows, run, saveText } from '../../support/library';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf, select } from '../../support/read-pdf';

beforeEach(freshLibrary);

const anchorOf = (exact, more = {}) => ({
  version: 2,
  exact,
  prefix: '',
  suffix: '',
  pages: [3],
  fingerprint: 'f',
  ...more,
});
const MISREAD = {
  anchor: anchorOf('It fell by �3.'),
  locator: { kind: 'pdf', page: 3, pageLabel: '41' },
  doubt: 'unreadable',
};
const metadata = { kind: 'web', url: 'https://example.org/naps', title: 'On naps' };

test('corrections keep the first original, and Undo or Restore brings it back', async () => {
  const before = await captureText('It fell by �3.', MISREAD);
  await run(correctQuote(before.id, { text: 'It fell by −3.', pageLabel: '41' }));
  await run(correctQuote(before.id, { text: 'It fell by −3.', pageLabel: '42' }));
  expect(await getCapture(before.id)).toMatchObject({
    text: 'It fell by −3.',
    locator: { pageLabel: '42' },
    correction: { original: { text: 'It fell by �3.', locator: { pageLabel: '41' } } },
  });
  expect(await doubtedCaptures()).toEqual([]);
  await undo();
  expect((await getCapture(before.id)).locator.pageLabel).toBe('41');
  await run(restoreOriginal(before.id));
  expect(await getCapture(before.id)).toEqual({ ...before, rev: expect.any(Number), stamps: expect.any(Object) });
});

test('a quote cannot be corrected to nothing', async () => {
  const { id } = await captureText('Naps help.');
  await expect(run(correctQuote(id, { text: ' ' }))).rejects.toThrow('A quote needs words');
});

test('pressing again on a corrected passage changes its weight, and makes no duplicate', async () => {
  const { id } = await captureText('It fell by �3.', MISREAD);
  await run(correctQuote(id, { text: 'It fell by minus three.', pageLabel: '41' }));
  expect(await saveText('It fell by �3.', { ...MISREAD, weight: 'red' })).toMatchObject({
    outcome: 'reweighted',
    capture: { id, text: 'It fell by minus three.', doubt: undefined },
  });
});

test('a new selection takes the place of the old, and weight and claims stay', async () => {
  await run(startClaim('claim_1', 'Naps help'));
  const { id } = await captureText('It fell by �3.', { ...MISREAD, weight: 'orange' });
  const { bearings } = await liveRows();
  await run(
    retakeQuote(id, { text: 'It rose.', anchor: anchorOf('It rose.'), locator: { kind: 'pdf', page: 4 }, metadata }),
  );
  const retaken = await getCapture(id);
  expect(retaken).toMatchObject({
    text: 'It rose.',
    locator: { page: 4 },
    weight: 'orange',
    correction: { original: { locator: { page: 3 } } },
  });
  expect([retaken.locator.pageLabel, retaken.doubt]).toEqual([undefined, undefined]);
  expect([bearings.length, (await liveRows()).bearings]).toEqual([1, bearings]);

  const elsewhere = { text: 'Other words.', metadata: { ...metadata, url: 'https://example.org/mood' } };
  await expect(run(retakeQuote(id, elsewhere))).rejects.toThrow('another source');
});

test('a corrected page stays for a new selection on that page alone', async () => {
  const { id, text } = await captureText('It fell by �3.', MISREAD);
  await run(correctQuote(id, { text, pageLabel: '103' }));
  const labels = [];
  for (const [page, pageLabel] of [
    [3, '41'],
    [4, '42'],
  ]) {
    await run(
      retakeQuote(id, {
        text: 'It rose.',
        anchor: anchorOf('It rose.'),
        locator: { kind: 'pdf', page, pageLabel },
        metadata,
      }),
    );
    labels.push((await getCapture(id)).locator.pageLabel);
  }
  expect(labels).toEqual(['103', '42']);
});

test('a selection in another file that has no address is refused', async () => {
  const file = (fingerprint) => ({ kind: 'pdf', url: '', title: fingerprint, fingerprint });
  const { id } = await captureText('Naps help.', { metadata: file('a') });
  await expect(run(retakeQuote(id, { text: 'Diets fail.', metadata: file('b') }))).rejects.toThrow('another source');
});

test('doubts and originals travel in session JSON', async () => {
  const { id, sessionId } = await captureText('It fell by �3.', MISREAD);
  await run(correctQuote(id, { text: 'It fell by �30.', pageLabel: '41' }));
  const { doubt, correction } = await getCapture(id);
  const file = JSON.parse(JSON.stringify(toSessionJson(await readSessionContents(sessionId))));
  const read = (corrected_at) =>
    readSessionJson({ ...file, captures: [{ ...file.captures[0], corrected_at }] }, correction.at).contents.captures;
  const expected = JSON.parse(JSON.stringify(correction));
  for (const time of [file.captures[0].corrected_at, correction.at.replace('T', ' ').replace('Z', '+0000')])
    expect(read(time)).toMatchObject([{ doubt, correction: expected }]);
  expect(read(null)).toMatchObject([{ correction: { original: expected.original } }]);
});

test('of the quotes that 0.2.0 took, those from pages with links or with misread signs are doubted', async () => {
  const line = column([['It fell by ', { text: '−', font: 'signs' }, '3.1 in all. Naps help.']]);
  const pdf = await readPdf(makePdf([line, [column(['Sleep does too.']), { link: [72, 110, 30, 12] }]]));
  const taken = async (text, first, last) => ({ text, anchor: (await select(pdf, first, last)).anchor });
  expect(await doubtAbout(await taken('Naps help.', 'Naps help.'), pdf)).toBeUndefined();
  expect(await doubtAbout(await taken('Naps help.', 'Naps help.'), undefined)).toBe('earlier-reader');
  expect(await doubtAbout(await taken('It fell by 23.1', 'It fell', '3.1'), pdf)).toBe('earlier-reader');
  expect(await doubtAbout(await taken('Sleep does too.', 'Sleep does too.'), pdf)).toBe('earlier-reader');
});

test('each of them is looked at once, and that is no step of Undo', async () => {
  await captureText('From a page.', { anchor: { version: 1, exact: 'From a page.' } });
  const { id } = await captureText('Naps help.', { anchor: anchorOf('Naps help.', { version: 1 }) });
  expect(await unauditedQuotes(9)).toMatchObject([{ id }]);
  await run(recordAudit(new Map([[id, 'earlier-reader']])));
  expect([await unauditedQuotes(9), await doubtedCaptures()]).toMatchObject([[], [{ id }]]);
  expect(await undo()).toBe('Capture');
});
