// Work that grows with the square of these inputs would take hours, so each test ends only if it is linear or refuses.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATS } from '@/lib/exchange/write/formats';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { HOST_CALLS } from '@/lib/protocol/host-calls';
import { createLink } from '@/lib/protocol/link';
import { parseClientEvent } from '@/lib/protocol/socket-events';
import { excessOfJson } from '@/lib/text/json-limits';
import { decodeFrames, encodeFrame } from '@/native-host/system/framing';
import { readFile, write } from '../../support/imports';
import { sampleSession } from '../../support/sample-session';

const runOf = (unit, length = MAX_QUOTE_LENGTH / 2) => `x${unit.repeat(length / unit.length)}x`;

test.each(['1', ' ', '.', '{}', '['])('every format writes a quote that is a long run of %j', async (unit) => {
  const { contents } = await readFile(sampleSession());
  const captures = contents.captures.with(0, { ...contents.captures[0], text: runOf(unit) });
  for (const format of Object.keys(FORMATS))
    expect((await write(format, { ...contents, captures })).length).toBeGreaterThan(0);
  expect(write('markdown', { ...contents, captures }).length).toBeGreaterThan(MAX_QUOTE_LENGTH / 2);
});

test.each([
  ['Page', '1'],
  ['Tags', ' '],
  ['Author', ' '],
  ['Date', '1'],
])('a spreadsheet whose %s is a long run of %j is read', async (column, unit) => {
  const { contents } = await readFile(`Quote,${column}\nNaps help.,"${runOf(unit)}"\nTea helps.,`);
  expect(contents.captures.at(-1).text).toBe('Tea helps.');
});

test('a comment of a million spaces is no JSON', () =>
  expect(readFile(`//${runOf(' ').slice(1)}`)).rejects.toThrow('no other known format'));

const doubling = (name) =>
  Array.from({ length: 40 }, (_, step) => `@string{${name(step + 1)} = ${name(step)} # ${name(step)}}`);
const GOOD = '@string{j = "Sleep"}\n@string{jj = j # " Research"}\n@article{good, title={On naps}, journal=jj}';

test.each([
  ['a line each', ['@string{s0 = "xy"}', ...doubling((step) => `s${step}`), '@book{bad, title=s40}'].join('\n')],
  [
    'on one line',
    ['@book{first, title={A}} @string{s0 = "xy"}', ...doubling((step) => `s${step}`), '@book{bad, title=s40}'].join(
      ' ',
    ),
  ],
  [
    'under one name',
    ['@book{first, title={A}} @string{s = "xy"}', ...doubling(() => 's'), '@book{bad, title=s}'].join(' '),
  ],
])('abbreviations that double, %s, cost only their own entry', async (_, bomb) => {
  const { contents, skipped } = await readFile(`${bomb}\n${GOOD}`);
  expect(contents.sources.at(-1).csl['container-title']).toBe('Sleep Research');
  expect(skipped).toEqual(['Entry bad: its @string abbreviations stand for too much text']);
});

test('one long abbreviation cannot be used by thousands of entries', async () => {
  const entries = Array.from({ length: 20_000 }, (_, index) => `@book{k${index}, title={T${index}}, abstract=long}`);
  const { contents, skipped } = await readFile([`@string{long = "${'a'.repeat(500_000)}"}`, ...entries].join('\n'));
  expect(contents.sources.length).toBeLessThan(200);
  expect(skipped.at(-1)).toContain('too much text');
});

const commandOf = (step) => `\\${'a'.repeat(step + 1)}`;
const DEFINITIONS = Array.from(
  { length: 40 },
  (_, step) => `\\newcommand{${commandOf(step + 1)}}{${commandOf(step).repeat(2)}}${commandOf(step + 1)} `,
);

test.each([
  ['spaces', runOf(' ', 120_000)],
  ['accents', runOf('\\"a', 120_000)],
  ['dollars', runOf('$1 ', 120_000)],
  ['colons', runOf(':a', 120_000)],
  ['tags', runOf('<i ', 120_000)],
  ['definitions', DEFINITIONS.join('')],
])('an entry whose every field is a long run of %s is read and written', async (_, run) => {
  const fields = 'title journal publisher pages year month doi url eprint file annote keywords'.split(' ');
  const tags = 'TI AU T2 SP PY DA SN DO UR L1 N1 KW FAU DP PG LID'.split(' ');
  for (const text of [
    `@article{a, ${fields.map((field) => `${field} = {${run}}`).join(',\n')}}`,
    `TY  - JOUR\n${tags.map((tag) => `${tag}  - ${run}\n`).join('')}ER  - `,
    `PMID- 1\n${tags.map((tag) => `${tag.padEnd(4)}- ${run}\n`).join('')}`,
    `${run.slice(0, 2000)}\n- Your Highlight | Location 1 | 9:30 ${run}\n\n${run}\n==========`,
  ]) {
    const { contents } = await readFile(text);
    expect(contents.sources).toHaveLength(1);
    expect(write('bibtex', contents)).toMatch(/^@/);
  }
});

test('one long entry cannot be inherited by thousands', async () => {
  const entries = Array.from({ length: 5000 }, (_, index) => `@inbook{k${index}, title={T${index}}, crossref={all}}`);
  const { skipped } = await readFile([`@book{all, note={${'a'.repeat(500_000)}}}`, ...entries].join('\n'));
  expect(skipped.at(-1)).toBe('Entry k4999: its crossref stands for too much text');
});

test('the depth of any JSON is measured exactly, whatever its strings hold', () => {
  const depthOf = (value) =>
    typeof value === 'object' && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const signs = fc.string({ unit: fc.constantFrom('"', '\\', '[', '{', ']', ',', 'a') });
  const property = fc.property(signs, fc.jsonValue(), (text, value) => {
    const whole = [text, value, text];
    const isWithin = (depth) => !excessOfJson(JSON.stringify(whole), { depth, values: Infinity });
    expect([isWithin(depthOf(whole) - 1), isWithin(depthOf(whole))]).toEqual([false, true]);
  });
  fc.assert(property, { seed: 14 });
});

const DEEP = `${'['.repeat(5_000_000)}${']'.repeat(5_000_000)}`;
const WIDE = `[${'{},'.repeat(3_000_000)}{}]`;

test.each([
  ['deep', DEEP, 'levels deep'],
  ['wide', WIDE, 'values'],
])('%s JSON is refused unparsed by the socket, a frame and the parts of one', (_, text, cause) => {
  expect(() => parseClientEvent(text)).toThrow(cause);

  const heard = [];
  const decode = decodeFrames({ frame: (frame) => heard.push(frame), malformed: (why) => heard.push(why) });
  decode(Buffer.concat([Buffer.from(Uint32Array.of(text.length).buffer), Buffer.from(text), encodeFrame('next')]));
  expect(heard).toEqual([expect.stringContaining(cause), 'next']);

  const sent = [];
  createLink({ local: {}, remote: {}, handlers: {}, send: (frame) => sent.push(frame) }).receive({
    type: 'part',
    text,
    last: true,
  });
  expect(sent).toEqual([{ type: 'ERROR', message: expect.stringContaining(cause) }]);
});

test('a name of a million words costs only its entry, and five thousand authors are read', async () => {
  const authors = Array.from({ length: 5000 }, (_, index) => `Author${index}, Ann`).join(' and ');
  const { contents, skipped } = await readFile(
    `@book{a, author={${runOf('a ', 2_000_000)}}}\n@book{b, author={${authors}}}`,
  );
  expect([contents.sources[0].csl.author.length, skipped]).toEqual([5000, [expect.stringContaining('a name above')]]);
});

test('a list of a million wrong items is refused at the first', () => {
  const sent = [];
  const link = createLink({ local: HOST_CALLS, remote: {}, handlers: {}, send: (frame) => sent.push(frame) });
  const argument = { token: 'a', revision: 1, more: false, changes: Array(1_000_000).fill(0) };
  link.receive({ type: 'call', id: 1, name: 'append', argument });
  expect(sent).toEqual([{ type: 'ERROR', id: 1, message: expect.stringMatching(/^changes\.0: /) }]);
  const subscribing = JSON.stringify({ event: 'SUBSCRIBE_PROMPTBOARD', features: Array(900_000).fill(0) });
  expect(() => parseClientEvent(subscribing)).toThrow('features.0: ');
});
