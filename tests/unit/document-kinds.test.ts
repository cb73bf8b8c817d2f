import { expect, test } from 'vitest';
import { doubtIn, fragmentOf, isByModel, isPaintedOnPage, pagesOf } from '@/lib/documents/kinds';

test.each([
  [{ kind: 'web' }, ''],
  [{ kind: 'web', pageLabel: '7' }, 'p. 7'],
  [{ kind: 'pdf', page: 3 }, 'p. 3'],
  [{ kind: 'pdf', page: 3, lastPage: 4 }, 'pp. 3–4'],
  [{ kind: 'pdf', page: 3, lastPage: 4, pageLabel: 'xi–xii' }, 'pp. xi–xii'],
  [{ kind: 'pdf', page: 1, pageLabel: '' }, ''],
  [{ kind: 'pdf', lastPage: 4 }, ''],
  [{ kind: 'none', page: 120 }, 'p. 120'],
])('%j is cited as "%s"', (locator, cited) => {
  expect(pagesOf({ locator })).toBe(cited);
});

test.each([
  [{ kind: 'web' }, { isPainted: true, isByModel: false }],
  [{ kind: 'chat' }, { isPainted: true, isByModel: true }],
  [
    { kind: 'pdf', page: 2 },
    { isPainted: false, isByModel: false, doubt: 'unreadable', fragment: 'page=2' },
  ],
  [{ kind: 'none' }, { isPainted: false, isByModel: false }],
])('words with no anchor at %j are treated as their kind says', (locator, expected) => {
  const words = { kind: 'quote', text: 'It fell by \ufffd3.', locator };
  expect({
    isPainted: isPaintedOnPage(words),
    isByModel: isByModel(words),
    doubt: doubtIn(words),
    fragment: fragmentOf(words)?.value,
  }).toEqual(expected);
});
