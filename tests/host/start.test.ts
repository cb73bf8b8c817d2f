// A host starts from what the last one saved, and must serve the same as one that read the whole log.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { liveRow } from '@/lib/model/change';
import { inOrder } from '@/lib/model/filing';
import { usedSourceIds } from '@/lib/model/session-contents';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { subscribe } from '../support/socket-client';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';
import { StandInLibrary } from './stand-in-library';

const liveIn = (library, table) =>
  [...library.changes.values()].flatMap(({ change }) => (change.table === table && liveRow(change)) || []);

function sessionOf(library, sessionId = library.sessionId) {
  const tables = ['themes', 'subtopics', 'captures', 'connections', 'claims', 'bearings'];
  const rows = Object.fromEntries(
    tables.map((table) => [table, liveIn(library, table).filter((row) => row.sessionId === sessionId)]),
  );
  rows.themes = inOrder(rows.themes);
  const sources = [...usedSourceIds(rows)].map((id) => library.get('sources', id));
  return JSON.parse(JSON.stringify(toSessionJson({ ...rows, sources, session: library.get('sessions', sessionId) })));
}

test('after any changes between two hosts, a subscriber and the session files get the library as it is', async () => {
  const computer = await installedHost();
  const library = new StandInLibrary();
  const sessionIds = [library.sessionId, library.addSession('Other')];
  const sourceIds = sessionIds.map((sessionId) => {
    const sourceId = library.addSource('On naps').id;
    for (const text of ['One', 'Two', 'Three']) library.capture(text, { sessionId, sourceId });
    return sourceId;
  });
  const any = (rows, pick) => rows[pick % rows.length];
  const captures = () => liveIn(library, 'captures');
  const work = {
    capture: () => library.capture('New “words”\n'),
    captureFromSource: (pick) => library.capture('Again', { sourceId: any(sourceIds, pick) }),
    importOlder: () => library.capture('Older', { createdAt: '2020-01-01T00:00:00.000Z' }),
    correct: (pick) => library.edit('captures', any(captures(), pick).id, { text: `Corrected ${pick}` }),
    trash: (pick) => library.trash('captures', any(captures(), pick).id),
    rename: (pick) => library.edit('themes', `${any(sessionIds, pick)}_Sleep`, { name: `Sleep ${pick}` }),
    retitle: (pick) => library.edit('sources', any(sourceIds, pick), { csl: { type: 'book', title: `${pick}` } }),
    connect: (pick) => library.connect(library.capture('Against').id, any(captures(), pick).id),
    activate: (pick) => library.activate(any(sessionIds, pick)),
    move(pick) {
      const { sessionId } = library;
      const place = { sessionId, themeId: `${sessionId}_Sleep`, subtopicId: `${sessionId}_Sleep_General` };
      library.edit('captures', any(captures(), pick).id, place);
    },
  };
  const life = fc.tuple(fc.nat(999), fc.nat(4));
  const lives = fc.sample(life, { seed: 15, numRuns: 30 });

  for (const [number, [pick, ending]] of lives.entries()) {
    any(Object.values(work), number)(pick);
    const extension = await connectExtension(computer, { library });
    expect((await subscribe(computer.port)).session).toEqual(sessionOf(library));
    await (ending === 0 ? extension.kill() : extension.quit());
  }
  await connectExtension(computer, { library });
  for (const id of sessionIds)
    await expect.poll(() => computer.sessionFile(library, id)).toEqual(sessionOf(library, id));
}, 180_000);

test.each(['the session’s file', 'the saved start', 'the compiled host'])(
  'damage to %s changes nothing',
  async (what) => {
    const computer = await installedHost();
    const library = new StandInLibrary();
    library.capture('It took 41 days.');
    const first = await connectExtension(computer, { library });
    const path = {
      'the session’s file': join(computer.folderOf(library), `${library.sessionId}.json`),
      'the saved start': join(computer.folderOf(library), 'library.start'),
      'the compiled host': join(computer.home, 'host.compiled'),
    }[what];
    await expect.poll(() => existsSync(path)).toBe(true);
    await first.quit();
    const bytes = readFileSync(path);
    writeFileSync(
      path,
      bytes.map((byte) => (byte === '4'.charCodeAt(0) ? byte + 1 : byte)),
    );

    await connectExtension(computer, { library });
    expect((await subscribe(computer.port)).session).toEqual(sessionOf(library));
  },
);
