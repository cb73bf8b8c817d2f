// What each released version stored opens whole in this one.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readBoardFile } from '@/lib/exchange/board/board-file';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { listTrash } from '@/lib/store/trash';
import { restoreBackup } from '@/lib/sync/store/backup';
import { restore } from '@/lib/sync/store/restore';
import { freshLibrary, liveRows } from '../support/library';
import { brokenRules } from '../support/rules';
import { SENTENCES } from '../support/site';
import { installedHost } from './installed-host';
import { launchHost } from './stand-in-extension';

const FIXTURES = join(import.meta.dirname, '../fixtures/versions');

async function recreate({ version, stores }) {
  await database.delete({ disableAutoOpen: false });
  const opening = indexedDB.open('argus', version);
  opening.onupgradeneeded = () => {
    for (const { name, indexes, rows, ...options } of stores) {
      const store = opening.result.createObjectStore(name, options);
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const row of rows) store.put(row);
    }
  };
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  opening.result.close();
}

describe.each(readdirSync(FIXTURES))('version %s', (version) => {
  const path = (name) => join(FIXTURES, version, name);
  const stored = JSON.parse(readFileSync(path('database.json'), 'utf8'));

  async function expectWhole() {
    const rows = await liveRows([
      'captures',
      'sources',
      'connections',
      'claims',
      'bearings',
      'boardNodes',
      'privateNotes',
    ]);
    for (const [table, found] of Object.entries(rows)) {
      const expected = stored.stores.find(({ name }) => name === table).rows.map(({ rev, ...row }) => row);
      expect(found).not.toEqual([]);
      expect(found).toMatchObject(expected);
    }
    expect(await listTrash(['captures'], 9)).toMatchObject([{ row: { text: SENTENCES.mood } }]);
    expect(await brokenRules()).toEqual([]);
  }

  test('the database opens, with its history', async () => {
    await recreate(stored);
    await expectWhole();
    expect(await undo()).toBe('Edit note');
  });

  test('the backup restores', async () => {
    await freshLibrary();
    await restoreBackup(new Blob([readFileSync(path('backup.argus.jsonl'))]), () => {});
    await expectWhole();
  });

  test('the mirror restores, and the session file converts', async () => {
    const computer = await installedHost();
    const library = { id: 'library_earlier' };
    mkdirSync(computer.folderOf(library), { recursive: true });
    copyFileSync(path('library.jsonl'), computer.logOf(library));
    const host = launchHost(computer);
    await host.configure();
    await freshLibrary();
    await restore((await host.link.call('readLibrary', { libraryId: library.id, offset: 0 })).changes, () => {});
    await expectWhole();

    const { captures, claims } = JSON.parse(readFileSync(path('session.json'), 'utf8'));
    expect(JSON.parse((await computer.argus(['export', '--from', path('session.json')])).stdout)).toMatchObject({
      captures,
      claims,
    });
  });

  test('the board file reads the same in a code block, and with its times written by another program', () => {
    const text = readFileSync(path('board.json'), 'utf8');
    const rewritten = text.replace(/("createdAt": "[\d-]+)T([\d:.]+)Z/g, '$1 $2+00:00');
    expect(rewritten).not.toBe(text);
    expect(readBoardFile(`\`\`\`json\n${rewritten}\`\`\``).contents.board).toEqual(readBoardFile(text).contents.board);
  });

  test('the board file loads', () => {
    const file = JSON.stringify(readBoardFile(readFileSync(path('board.json'), 'utf8')));
    for (const { id } of stored.stores.find(({ name }) => name === 'boardNodes').rows) expect(file).toContain(id);
  });
});
