import { expect, test } from 'vitest';
import { parseJson } from '@/lib/text/parse-json';

test.each([
  ['"b": 1,', 'line 3 has a comma'],
  ['"b": [1, ]', 'line 3 has a comma'],
  ['// why\n"b": 1', 'line 3 has a comment'],
  ['“b”: 1', 'line 3 has a quotation mark'],
  ["'b': 1", 'line 3 has a quotation mark'],
  ['"b": "C:\\users"', 'line 3 has a single backslash'],
  ['"b": NaN', 'line 3 has NaN'],
  ['"b": True', 'line 3 has True'],
  ['"b": 1\n"c": 2', 'line 4'],
])('a slip in typed JSON is named with its line: %s', (slip, cause) => {
  const harmless = String.raw`"a": "it's “NaN”, } // \" \\ \u00e9",`;
  expect(() => parseJson(`{\n${harmless}\n${slip}\n}`)).toThrow(cause);
});

test('the words of a text that is cut short are no slip', () => {
  expect(() => parseJson(`{"a": "it's // NaN`)).toThrow('cut short');
});
