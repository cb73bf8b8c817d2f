import { expect, test } from 'vitest';
import { passageLink } from '@/lib/documents/kinds';

const URL = 'https://example.org/naps';
const link = (fields) =>
  passageLink({ locator: { kind: 'web' }, kind: 'quote', text: 'Naps help.', url: URL, ...fields });
const directive = (anchor) => decodeURIComponent(link({ anchor }).split('#:~:text=')[1]);

test('marks that mean something in a fragment or in Markdown are escaped', () => {
  expect(link({ text: 'A well-known (old), R&D' })).toBe(`${URL}#:~:text=A%20well%2Dknown%20%28old%29%2C%20R%26D`);
});

test('a quote over several blocks is named by its ends, each within its block', () => {
  expect(directive({ exact: 'Results\nNaps help.\nA lot' })).toBe('Results,A lot');
});

test('context is added only to a quote that may have copies', () => {
  const anchor = { exact: 'the nap', prefix: 'Title\nRight after ', suffix: ' we tested all of them again' };
  expect(directive({ ...anchor, rivals: {} })).toBe('the nap');
  expect(directive({ ...anchor, rivals: { same: 0.1 } })).toBe('Right after-,the nap,-we tested all of');
});

test('words that the selection cut are made whole', () => {
  expect(directive({ exact: 'ps improved rec', prefix: 'Na', suffix: 'all.', rivals: {} })).toBe(
    'Naps improved recall',
  );
});

test('a route is kept, an earlier directive is replaced, and a frame is linked by its own address', () => {
  expect(link({ url: `${URL}#/paper/1:~:text=old` })).toBe(`${URL}#/paper/1:~:text=Naps%20help.`);
  expect(link({ locator: { kind: 'web', frameUrl: 'https://example.net/f' } })).toMatch(
    /^https:\/\/example.net\/f#:~:/,
  );
  expect(link({ locator: { kind: 'web', frameUrl: 'about:srcdoc' } })).toMatch(/^https:\/\/example.org/);
});

test('a PDF is linked by its page, a region by its address, and a script not at all', () => {
  expect(link({ url: `${URL}.pdf#page=1`, locator: { kind: 'pdf', page: 12 } })).toBe(`${URL}.pdf#page=12`);
  expect(link({ kind: 'region' })).toBe(URL);
  expect(link({ url: 'javascript:void 0' })).toBeUndefined();
  expect(link({ url: '' })).toBeUndefined();
});
