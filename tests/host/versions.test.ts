// What each released version stored opens whole in this one.

import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readBoardFile } from '@/lib/exchange/board/board-file';
import { changeSchema } from '@/lib/model/change';
import { bearingId } from '@/lib/model/claim';
import { TABLE_NAMES } from '@/lib/model/tables';
import { SCHEMA_VERSION, upgradeRow } from '@/lib/model/upgrades';
import { LibrarySearch } from '@/lib/search/store/library-search';
import { undo } from '@/lib/store/history';
import { listTrash } from '@/lib/store/trash';
import { finishUpgrade } from '@/lib/store/upgrade';
import { createMirrorFeed } from '@/lib/sync/background/mirror-feed';
import { restore } from '@/lib/sync/store/restore';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { SyncEngine } from '@/lib/sync/store/sync-engine';
import { FolderOnDisk } from '@/native-host/sync/folder-on-disk';
import { SyncPlace } from '@/native-host/sync/sync-place';
import { captureText, earlierLibrary, freshLibrary, liveRows } from '../support/library';
import { brokenRules } from '../support/rules';
import { describeSchemas } from '../support/schemas';
import { SENTENCES } from '../support/site';
import { fixturePath, rowsOf, storedDatabase, VERSIONS } from '../support/versions';
import { installedHost } from './installed-host';
import { launchHost } from './stand-in-extension';

/** A row's values wherever they stand in it, so that a step may move a field and can lose none. */
function valuesIn(value, name = '') {
  if (value === null || typeof value !== 'object') return [`${name}: ${value}`];
  return Object.entries(value).flatMap(([field, inner]) => valuesIn(inner, field));
}

test('the schemas are those of this version’s fixture: change them, and the version must rise', () => {
  expect(describeSchemas()).toEqual(JSON.parse(readFileSync(fixturePath(SCHEMA_VERSION, 'schemas.json'), 'utf8')));
});

describe.each(VERSIONS)('version %s', (version) => {
  const path = (name) => fixturePath(version, name);
  const stored = storedDatabase(version);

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
      const idOf = (row) => (table === 'bearings' ? bearingId(row) : row.id);
      expect(found).not.toEqual([]);
      expect(found.map(idOf).sort()).toEqual(rowsOf(stored, table).map(idOf).sort());
      // A source's `trust` has become the origins of its fields.
      for (const { rev, stamps, id, trust, ...row } of rowsOf(stored, table)) {
        const upgraded = found.find((each) => each.id === idOf({ ...row, id }));
        expect(valuesIn(upgraded)).toEqual(expect.arrayContaining(valuesIn(row)));
      }
    }
    expect(await listTrash(['captures'], 9)).toMatchObject([{ row: { text: SENTENCES.mood } }]);
    expect(await brokenRules()).toEqual([]);
  }

  /** What the export for a model keeps of the session file. */
  function briefSession() {
    const { captures, claims, sources } = JSON.parse(readFileSync(path('session.json'), 'utf8'));
    const briefClaim = ({ evidence, ...claim }) =>
      expect.objectContaining({
        ...claim,
        evidence: expect.arrayContaining(evidence.map(({ capture_id, relation }) => ({ capture_id, relation }))),
      });
    return {
      captures: captures.map(
        ({ anchor, context, original, corrected_at, frame_url, version, page_label, ...capture }) =>
          page_label && page_label !== String(capture.page) ? { ...capture, page_label } : capture,
      ),
      claims: expect.arrayContaining(claims.map(briefClaim)),
      sources: sources.map(({ id, cite_key, urls, csl }) => ({ id, cite_key, urls, csl: { title: csl.title } })),
    };
  }

  test('the database opens, with its history', async () => {
    await earlierLibrary(stored);
    await finishUpgrade();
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

    const { captures, claims } = briefSession();
    expect(JSON.parse((await computer.argus(['export', '--from', path('session.json')])).stdout)).toMatchObject({
      captures,
      claims,
    });
  });

  test('the mirror exports as it is, and follows the database through its upgrade', async () => {
    const computer = await installedHost();
    const library = { id: rowsOf(stored, 'identity')[0].libraryId };
    mkdirSync(computer.folderOf(library), { recursive: true });
    copyFileSync(path('library.jsonl'), computer.logOf(library));
    // Evidence that was attached in one millisecond is in the order of its ids, which an upgrade changes.
    const inOneOrder = (key, value) =>
      key === 'evidence' ? value.toSorted((a, b) => a.capture_id.localeCompare(b.capture_id)) : value;
    const exported = async () => JSON.parse((await computer.argus(['export'])).stdout, inOneOrder);
    const before = await exported();
    expect(before).toMatchObject(briefSession());

    await earlierLibrary(stored);
    const host = launchHost(computer);
    await host.configure();
    await finishUpgrade();
    await createMirrorFeed(host.link)();
    const lines = readFileSync(computer.logOf(library), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines[0]).toEqual({ argus_mirror: SCHEMA_VERSION, check: expect.any(String) });
    expect(lines.filter((line) => line.table && !changeSchema.safeParse(line).success)).toEqual([]);
    const after = await exported();
    expect({ ...after, meta: {} }).toEqual({ ...before, meta: {} });
  });

  if (version >= 4)
    test('the synced folder can be joined', async () => {
      const synced = join((await installedHost()).home, 'synced');
      cpSync(path('synced'), synced, { recursive: true });
      await freshLibrary();
      const folder = new FolderOnDisk(new SyncPlace(synced, join(synced, '../sessions')));
      expect(await new SyncEngine(folder, { name: 'New' }).round()).not.toHaveProperty('problem');
      await expectWhole();
    });

  if (version >= 5)
    test('the kept text is found in the database, the backup and the mirror', async () => {
      for (const open of [
        () => earlierLibrary(stored),
        () => freshLibrary().then(() => restoreBackup(new Blob([readFileSync(path('backup.argus.jsonl'))]), () => {})),
      ]) {
        await open();
        const search = new LibrarySearch();
        await Promise.all([search.rows.catchUp(() => {}), search.texts.complete()]);
        const { texts } = await search.search({ text: '"next night"', filter: {}, limit: 9 });
        expect(texts).toMatchObject([{ words: [{ text: SENTENCES.night }] }]);
      }

      const computer = await installedHost();
      const library = { id: 'library_earlier' };
      cpSync(path('files'), join(computer.folderOf(library), 'files'), { recursive: true });
      copyFileSync(path('library.jsonl'), computer.logOf(library));
      const draft = join(computer.home, 'draft.md');
      writeFileSync(draft, `“${SENTENCES.night}”`);
      expect(JSON.parse((await computer.argus(['check', draft, '--json'])).stdout)).toMatchObject([{ state: 'exact' }]);
    });

  test('a step leaves a row alone that it has upgraded', () => {
    for (const table of TABLE_NAMES) {
      for (const row of stored.stores.find(({ name }) => name === table)?.rows ?? []) {
        const upgraded = upgradeRow(table, row, Number(version));
        expect(upgradeRow(table, upgraded, 1)).toBe(upgraded);
      }
    }
  });

  test('the board file reads the same in a code block, and with its times written by another program', () => {
    const text = readFileSync(path('board.json'), 'utf8');
    const rewritten = text.replace(/("createdAt": "[\d-]+)T([\d:.]+)Z/g, '$1 $2+00:00');
    expect(rewritten).not.toBe(text);
    expect(readBoardFile(`\`\`\`json\n${rewritten}\`\`\``).contents.board).toEqual(readBoardFile(text).contents.board);
  });

  test('the board file loads', () => {
    const file = JSON.stringify(readBoardFile(readFileSync(path('board.json'), 'utf8')));
    for (const { id } of rowsOf(stored, 'boardNodes')) expect(file).toContain(id);
  });
});

test('a host takes no rows from an extension of another version, and all of them once the two match', async () => {
  const computer = await installedHost();
  await freshLibrary();
  await captureText('Made while they differed.');
  const host = launchHost(computer);
  await host.configure();
  for (const linkVersion of [SCHEMA_VERSION - 1, SCHEMA_VERSION + 1]) {
    expect(await host.link.call('hello', { linkVersion, version: '0.0.0' })).toMatchObject({
      linkVersion: SCHEMA_VERSION,
    });
    await expect(createMirrorFeed(host.link)()).rejects.toThrow('different versions');
  }
  await host.link.call('hello', { linkVersion: SCHEMA_VERSION, version: '0.0.0' });
  await createMirrorFeed(host.link)();
  expect((await computer.argus(['export'])).stdout).toContain('Made while they differed.');
});
