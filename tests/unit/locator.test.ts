import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { locatorFields, locatorFrom } from '@/lib/model/locator-fields';
import { ROW_SCHEMAS } from '@/lib/model/tables';
import { upgradeRow } from '@/lib/model/upgrades';
import { toSessionJson } from '@/lib/protocol/session/session-json';

const fixture = (version, name) => JSON.parse(readFileSync(`tests/fixtures/versions/${version}/${name}`, 'utf8'));
const rowsOf = (version, table) => fixture(version, 'database.json').stores.find(({ name }) => name === table).rows;

describe.each([1, 2])('the rows of version %i', (version) => {
  const upgraded = (table) => rowsOf(version, table).map((row) => upgradeRow(table, row, version));

  test.each(['captures', 'claims'])('%s are valid, whole, and left alone a second time', (table) => {
    for (const { rev, ...row } of upgraded(table)) {
      expect(ROW_SCHEMAS[table].parse(row)).toEqual(row);
      expect(upgradeRow(table, row, version)).toBe(row);
    }
    expect(upgraded(table)).toMatchObject(rowsOf(version, table));
  });

  test('give the captures that its session file had', () => {
    const written = fixture(version, 'session.json');
    const tables = ['themes', 'subtopics', 'captures', 'connections', 'claims', 'bearings'];
    const inSession = (table) => upgraded(table).filter(({ sessionId }) => sessionId === written.session_id);
    const { captures } = toSessionJson({
      ...Object.fromEntries(tables.map((table) => [table, inSession(table)])),
      session: upgraded('sessions').find(({ id }) => id === written.session_id),
      sources: [],
    });
    expect(JSON.parse(JSON.stringify(captures))).toEqual(written.captures);
  });
});

const [PAGE, CHAT] = ['https://example.org/naps', 'https://claude.ai/chat/1'];
const IN_PDF = { exact: 'Naps help.', pages: [] };

test.each([
  ['web', { url: PAGE }, {}],
  ['web', { url: PAGE }, { frameUrl: 'about:srcdoc', pageLabel: '12' }],
  ['chat', { url: CHAT }, {}],
  ['pdf', { url: PAGE }, { page: 3, lastPage: 4, pageLabel: '' }],
  ['pdf', { url: '', anchor: IN_PDF }, {}],
  ['none', { url: '' }, { page: 12 }],
  ['none', { url: '' }, {}],
])('a capture, its original and a claim’s origin become %s from %j and %j', (kind, where, place) => {
  const [before, after] = [
    { ...where, ...place },
    { ...where, locator: { kind, ...place } },
  ];
  const rows = (wording) => ({
    captures: { id: 'cap_1', ...wording, correction: { original: wording } },
    claims: { id: 'claim_1', origin: wording },
  });
  for (const [table, row] of Object.entries(rows(before))) {
    expect(upgradeRow(table, row, 2)).toStrictEqual(rows(after)[table]);
  }
});

test('no mix of loose fields loses one, and a file reads as the upgrade does', () => {
  const choices = {
    url: ['', PAGE, CHAT],
    anchor: [undefined, { exact: 'Naps help.' }, IN_PDF],
    page: [undefined, 3],
    lastPage: [undefined, 4],
    pageLabel: [undefined, '', 'xii'],
    frameUrl: [undefined, '', PAGE],
  };
  const mixes = Object.entries(choices).reduce(
    (earlier, [field, values]) => earlier.flatMap((mix) => values.map((value) => ({ ...mix, [field]: value }))),
    [{}],
  );
  for (const { url, anchor, ...place } of mixes) {
    const { locator } = upgradeRow('captures', { id: 'cap_1', url, anchor, ...place }, 2);
    expect(locatorFields(ROW_SCHEMAS.captures.shape.locator.parse(locator))).toEqual(place);
    expect(locatorFrom(place, { url, anchor })).toStrictEqual(locator);
  }
});

test.each([
  [
    { kind: 'chunk', page: 2, pageLabel: 'ii' },
    { kind: 'pdf', page: 2, pageLabel: 'ii' },
  ],
  [{ kind: 'chunk' }, { kind: 'none' }],
  [{ kind: 'turn' }, { kind: 'chat' }],
])('a passage %j gets the locator %j', (passage, locator) => {
  const row = upgradeRow('passages', { id: 'passage_1', ...passage }, 2);
  expect(row).toStrictEqual({ id: 'passage_1', kind: passage.kind, locator });
  expect(upgradeRow('passages', row, 2)).toBe(row);
});

test.each([
  [{ kind: 'pdf', url: '' }, { page: 2 }, 'pdf'],
  [{ kind: 'web', url: CHAT }, {}, 'chat'],
  [{ kind: 'web', url: PAGE }, { frameUrl: PAGE }, 'web'],
])('a capture that was held in %j keeps its work and its place', (sighting, place, kind) => {
  const row = upgradeRow('currentCaptures', { id: 'cap_1', quote: { text: '', sighting, ...place } }, 1);
  expect(row).toStrictEqual({ id: 'cap_1', quote: { text: '', metadata: sighting, locator: { kind, ...place } } });
  expect(upgradeRow('currentCaptures', row, 1)).toBe(row);
});
