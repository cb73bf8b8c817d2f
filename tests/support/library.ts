import { createHash } from 'node:crypto';
import { keepPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import { commitLong } from '@/lib/store/batches';
import { inParts, readFile as readKeptFile } from '@/lib/store/kept-files';
import { writeDatabase } from './versions';
// The real store on fake-indexeddb, for tests outside a browser.

import { saveCurrentCaptures } from '@/lib/capture/store/save-current';
import { saveQuote } from '@/lib/capture/store/save-quote';
import { seedLibrary } from '@/lib/filing/store/sessions';
import { newCaptureId } from '@/lib/model/ids';
import { locatorAt } from '@/lib/model/locator-fields';
import { TABLE_NAMES } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';

/** Dexie forgets a transaction after this many awaits that are not its own, and no command may depend on its memory. */
const AWAITS_TO_FORGET = 300;

export async function run(command) {
  const { result } = await commitLong({
    ...command,
    async run(changes) {
      for (let count = 0; count < AWAITS_TO_FORGET; count += 1) await undefined;
      return command.run(changes);
    },
  });
  return result;
}

/** As in a browser profile that has just installed ARGUS. */
export async function freshLibrary() {
  await Promise.all(database.tables.map((table) => table.clear()));
  await commit(seedLibrary(DEFAULT_CONFIG));
}

export function saveText(
  text,
  { weight = 'green', url = 'https://example.org/naps', onlyIfNew = false, ...quote } = {},
) {
  const createdAt = now();
  const metadata = { kind: 'web', url, title: 'On naps' };
  return run(
    saveQuote({
      id: newCaptureId(createdAt),
      createdAt,
      weight,
      onlyIfNew,
      quote: { text, locator: locatorAt(url), metadata, ...quote },
    }),
  );
}

export const captureText = async (text, options) => (await saveText(text, options)).capture;

export function pdfToKeep(content) {
  const hash = createHash('sha256').update(content).digest('hex');
  return { hash, size: content.length, url: '', name: 'naps.pdf', title: 'On naps' };
}

/** The same bytes for the same length, with no pattern in them. */
export const bytesOfLength = (length) => createHash('shake128', { outputLength: length }).update(`${length}`).digest();

/** Keeps some bytes as a PDF, and gives their hash. */
export async function keepBytes(content) {
  await keepPdf(pdfToKeep(content), inParts(new Blob([content])));
  return pdfToKeep(content).hash;
}

/** The hash of what the browser gives for a kept file, if it has it. */
export async function keptHash(hash) {
  const content = await readKeptFile(hash);
  return content && pdfToKeep(Buffer.from(await content.arrayBuffer())).hash;
}

export function captureFromPdf(content, url = '') {
  const { hash: fingerprint } = pdfToKeep(content);
  return captureText('Naps help.', {
    locator: { kind: 'pdf', page: 1 },
    anchor: { version: 2, exact: 'Naps help.', pages: [1], fingerprint },
    metadata: { kind: 'pdf', url, title: 'On naps', fingerprint },
  });
}

const DOT =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';

export async function captureRegion({ dataUrl = DOT, url = 'https://example.org/naps', ...filing } = {}) {
  const createdAt = now();
  const quote = { text: '', locator: locatorAt(url), metadata: { kind: 'web', url, title: 'On naps' } };
  const held = {
    id: newCaptureId(createdAt),
    createdAt,
    quote,
    picture: { dataUrl, thumbnail: DOT, width: 1, height: 1 },
  };
  return (await run(saveCurrentCaptures([held], { weight: 'neutral', ...filing })))[0];
}

/** The live rows of each table by id, without what changes by itself: revisions and a session's time. */
export async function liveRows(tables = TABLE_NAMES) {
  const entries = tables.map(async (table) => {
    const rows = (await database[table].toArray()).map(({ rev, stamps, ...row }) =>
      table === 'sessions' ? { ...row, updatedAt: '' } : row,
    );
    return [table, JSON.parse(JSON.stringify(rows))];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** As in a profile that an earlier ARGUS wrote, just after the update. */
export async function earlierLibrary(stored) {
  await database.delete({ disableAutoOpen: false });
  await writeDatabase(stored);
}
