// What each version stored, and how to put a database of that version in place.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FIXTURES = join(import.meta.dirname, '../fixtures/versions');

export const VERSIONS = readdirSync(FIXTURES);
export const fixturePath = (version, name) => join(FIXTURES, String(version), name);
export const storedDatabase = (version) => JSON.parse(readFileSync(fixturePath(version, 'database.json'), 'utf8'));
export const rowsOf = (stored, table) => stored.stores.find(({ name }) => name === table).rows;

/** Adds rows to a stored database as its own version would have, each with the next revision. */
export function addRows(stored, table, rows) {
  const [clock] = rowsOf(stored, 'clock');
  for (const row of rows) rowsOf(stored, table).push({ ...row, rev: (clock.revision += 1) });
  clock.byTable[table] = clock.revision;
}

/** Captures from the pages of a PDF, in the shape of versions 1 and 2. */
export function earlierCaptures(stored, count, from = 0) {
  const { sessionId, themeId, subtopicId, sourceId } = rowsOf(stored, 'captures').at(-1);
  return Array.from({ length: count }, (_, index) => from + index).map((number) => ({
    ...{ id: `cap_${number}`, sessionId, themeId, subtopicId, sourceId, kind: 'quote', weight: 'green' },
    ...{ flagged: false, modelWritten: false, url: 'https://example.org/a.pdf', title: 'On naps' },
    pageKey: 'example.org/a.pdf',
    text: `Participant ${number} recalled more of the word pairs after a nap of ${number % 90} minutes than after rest.`,
    context: { before: 'The groups were matched for age and habit. ', after: ' The effect had gone after a week.' },
    createdAt: new Date(Date.UTC(2026, 0, 1) + number * 1000).toISOString(),
    page: 1 + (number % 20),
    pageLabel: String(101 + (number % 20)),
  }));
}

/** Runs in a browser too, so it uses nothing from outside. With no database there, it makes one of that version. */
export async function writeDatabase({ version, stores }) {
  const opening = indexedDB.open('argus', version);
  opening.onupgradeneeded = () => {
    for (const { name, indexes, rows, ...options } of stores) {
      const store = opening.result.createObjectStore(name, options);
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
    }
  };
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const transaction = opening.result.transaction(
    stores.map(({ name }) => name),
    'readwrite',
  );
  const blobOf = ({ base64 }) => new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  for (const { name, rows } of stores) {
    for (const row of rows)
      transaction.objectStore(name).put(row.content?.base64 ? { ...row, content: blobOf(row.content) } : row);
  }
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  opening.result.close();
}
