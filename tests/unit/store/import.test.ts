import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { setWeight } from '@/lib/capture/store/captures';
import { readPart } from '@/lib/exchange/store/export-part';
import { IMPORT_LABEL } from '@/lib/exchange/store/free-ids';
import { planImport } from '@/lib/exchange/store/plan-import';
import { PlannedLibrary } from '@/lib/exchange/store/planned-library';
import { importCommands } from '@/lib/exchange/store/write-import';
import { deleteSession } from '@/lib/filing/store/sessions';
import { commitInBatches } from '@/lib/store/batches';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { moveTo } from '@/lib/store/position';
import { currentFiling } from '@/lib/store/queries/filing';
import { readFile, write } from '../../support/imports';
import { captureText, freshLibrary, liveRows, run } from '../../support/library';
import { brokenRules } from '../../support/rules';
import { sampleSession } from '../../support/sample-session';

beforeEach(freshLibrary);

const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url), 'utf8');
const activeId = async () => (await currentFiling()).session.id;
const research = async () => ({ ...(await liveRows()), position: undefined });

async function bringIn(content, destination = 'merge', name = undefined) {
  const plan = await planImport(
    await readFile(content, name),
    await PlannedLibrary.open(),
    destination === 'merge' ? await activeId() : undefined,
  );
  await commitInBatches(importCommands(plan), { label: IMPORT_LABEL });
  await run({ run: (changes) => moveTo(changes, { sessionId: plan.session.id }) });
  return plan;
}

const MANY = `Quote,URL,Note\n${Array.from({ length: 450 }, (_, row) => `Quote ${row},https://example.org/${row % 7},Note ${row}`).join('\n')}`;
const NODE = {
  id: 'node_1',
  kind: 'question',
  x: 0,
  y: 0,
  fields: { text: 'Why?' },
  createdAt: '2026-04-29T12:00:00.000Z',
};
const CONNECTOR = { id: 'connector_1', fromId: 'node_1', toId: 'cap_1', type: 'extends', createdAt: NODE.createdAt };
const FILES = {
  session: { ...sampleSession(), board: { nodes: [NODE], connectors: [CONNECTOR] } },
  bare: { captures: [{ text: 'One', source_url: 'https://example.org/one' }, { text: 'Two' }] },
  spreadsheet: MANY,
  ...Object.fromEntries(
    ['readwise.csv', 'hypothesis.json', 'library.bib', 'library.ris'].map((name) => [name, fixture(name)]),
  ),
};

test.each(Object.keys(FILES).flatMap((name) => ['merge', 'new'].map((destination) => [name, destination])))(
  'importing %s (%s) adds nothing when repeated, and is one step of Undo',
  async (name, destination) => {
    const before = await research();
    await bringIn(FILES[name], destination);
    const after = await research();
    expect(after).not.toEqual(before);
    expect(await brokenRules()).toEqual([]);
    for (const again of [destination, 'merge']) await bringIn(FILES[name], again, 'a copy (1).txt');
    expect(await research()).toEqual(after);
    await undo();
    expect(await research()).toEqual(before);
    await bringIn(FILES[name], destination);
    expect(await research()).toEqual(after);
  },
);

test('a row keeps its id unless something else holds it, and then remembers the old one', async () => {
  await bringIn(FILES.session, 'new');
  const other = sampleSession();
  other.created_at = '2026-06-01T00:00:00Z';
  other.captures = other.captures.map((capture) => ({
    ...capture,
    text: `Other ${capture.id}`,
    timestamp: other.created_at,
  }));
  const { session } = await bringIn(other, 'new');
  expect(session.importedId).toBe('session_20260429_x7k2');
  const { captures, connections, bearings } = await readPart({ sessionId: session.id });
  const idOf = (importedId) => captures.find((capture) => capture.importedId === importedId).id;
  expect(connections).toMatchObject([{ fromId: idOf('cap_2'), toId: idOf('cap_1') }]);
  expect(bearings).toMatchObject([{ captureId: idOf('cap_1') }]);
  expect((await database.captures.get('cap_1')).text).toBe('Naps 😴 helped.');

  const after = await research();
  await bringIn(other, 'new');
  expect(await research()).toEqual(after);
});

test('an import takes nothing out of the trash', async () => {
  await bringIn(FILES.session, 'new');
  await run(deleteSession('session_20260429_x7k2'));
  const trash = await database.removed.toArray();
  await bringIn(FILES.session, 'new');
  expect(await database.removed.toArray()).toEqual(trash);
  expect(await database.captures.count()).toBe(3);
});

test.each(['json', 'csv', 'w3c'])(
  'our own %s adds nothing to its session, and leaves later ratings alone',
  async (format) => {
    const { id } = await captureText('Naps improved recall.');
    const exported = write(format, await readPart({ sessionId: await activeId() }));
    await run(setWeight([id], 'red'));
    const before = await liveRows(['captures', 'sessions', 'themes', 'subtopics']);
    for (const destination of ['merge', 'new']) await bringIn(exported, destination);
    expect(await liveRows(['captures', 'sessions', 'themes', 'subtopics'])).toEqual(before);
    expect(await database.sources.count()).toBe(1);
  },
);

test('references are matched by address, DOI or citation, and never by a title alone', async () => {
  const { sourceId } = await captureText('Words', { url: 'https://example.org/naps' });
  await bringIn('@misc{mine2021, title={On naps}, author={Author, Ann}, url={http://www.example.org/naps/}}');
  expect(await database.sources.get(sourceId)).toMatchObject({
    citeKey: 'mine2021',
    csl: { author: [{ family: 'Author' }] },
  });
  await bringIn(FILES['library.bib']);
  await bringIn(FILES['library.ris']);
  await bringIn([
    {
      id: 'writer2019',
      type: 'book',
      title: 'INTRODUCTION',
      author: [{ family: 'Writer', given: 'B.' }],
      issued: { raw: '2019' },
    },
  ]);
  const { remarks } = await bringIn('@book{mine2021, title={Another work}}');
  expect(remarks).toEqual([expect.stringContaining('becomes mine2021b')]);
  const keys = await database.sources.orderBy('citeKey').keys();
  expect(keys).toEqual(['Author:2020', 'mine2021', 'mine2021b', 'scribe2018introduction', 'writer2019']);
});

test('a claim or a selection is exported with only what belongs to it', async () => {
  const { session } = await bringIn(FILES.session, 'new');
  const idsIn = async (part) => {
    const { captures, claims, sources, connections } = await readPart({ sessionId: session.id, ...part });
    return [...captures, ...claims, ...sources, ...connections].map(({ id }) => id);
  };
  // The second capture contradicts the claim's evidence, and so stands under it.
  expect((await idsIn({ claimId: 'claim_1' })).sort().join(' ')).toMatch(/^cap_1 cap_2 claim_1 conn\w+ src_1 src_2$/);
  expect(await idsIn({ captureIds: ['cap_2'] })).toEqual(['cap_2', 'src_2']);
});
