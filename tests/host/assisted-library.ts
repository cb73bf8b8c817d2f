import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { bearingId } from '@/lib/model/claim';
import { copyId, textId } from '@/lib/model/copy';
import { now } from '@/lib/model/time';
import { writeWholeText } from '@/lib/model/whole-text';
import { connectAssistant } from '../support/assistant';
import { pdfText } from '../support/checking';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

export const CAPTURED = 'Naps improved recall by 12% in adults.';
export const UNCAPTURED = 'The gain didn’t last beyond a week in any group.';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

export async function assistantOn(computer, ...flags) {
  const assistant = await connectAssistant((await computer.argus(['mcp', '--print-config', ...flags])).stdout);
  onTestFinished(async () => {
    await assistant.close();
    expect(assistant.faults).toEqual([]);
  });
  return assistant;
}

/** An installed host with a library: Oak's PDF, pages 41 and 42, and one capture of it that supports a claim. */
export async function assistedLibrary() {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  const { library } = extension;

  function addWork(family, pages, url = '') {
    const csl = { type: 'book', title: `On ${family}s`, author: [{ family }], issued: { 'date-parts': [[2019]] } };
    const source = library.edit('sources', library.addSource('').id, { citeKey: `${family.toLowerCase()}2019`, csl });
    const pdf = { hash: sha256(family), size: 1, type: 'application/pdf', url, name: '', title: '' };
    const copy = library.put('copies', { ...pdf, id: copyId(pdf), sourceId: source.id, createdAt: now() });
    const bytes = writeWholeText(pdfText(pages, 41), copy.id);
    const file = { hash: sha256(bytes), size: bytes.length };
    library.put('texts', { ...file, id: textId(file), copyId: copy.id, words: 20, createdAt: now() });
    mkdirSync(join(computer.folderOf(library), 'files'), { recursive: true });
    writeFileSync(join(computer.folderOf(library), 'files', file.hash), bytes);
    return source;
  }
  const addClaim = (id, text, sessionId = library.sessionId) =>
    library.put('claims', { id, sessionId, text, createdAt: now() });
  function bear({ id: captureId, sessionId }, claimId, relation = 'supports') {
    const ends = { captureId, claimId };
    library.put('bearings', { ...ends, id: bearingId(ends), sessionId, relation, createdAt: now() });
  }

  const oak = addWork('Oak', [`We began in spring. ${CAPTURED}`, `Zebras aside, we looked again. ${UNCAPTURED}`]);
  const capture = library.capture(CAPTURED, { sourceId: oak.id, locator: { kind: 'pdf', page: 1, pageLabel: '41' } });
  bear(capture, addClaim('claim_1', 'Naps help').id);
  await extension.sync();
  return { computer, extension, library, oak, capture, addWork, addClaim, bear };
}
