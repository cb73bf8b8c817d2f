import { bearingId } from '@/lib/model/claim';

export const PRIVATE_MARKER = 'PRIVATE-7Q2X';

/**
 * Writes captures straight into the database, oldest first, for tests that start from a full library. Each is a text
 * or `{ text, theme, subtopic, session, authors, note, ...fields }`; a connection is `[from, to, relationship]` by
 * index. Pages that are already open do not hear of them.
 */
export async function stock(argus, captures, connections = []) {
  const [{ sessionId: activeId }] = await argus.rows('position');
  const rows = {
    sessions: [],
    themes: [],
    subtopics: [],
    sources: [],
    captures: [],
    privateNotes: [],
    connections: [],
  };
  const made = new Set();
  const ensure = (table, id, fields) => {
    if (!made.has(id)) rows[table].push({ id, ...fields });
    made.add(id);
    return id;
  };
  for (const [index, given] of captures.entries()) {
    const wanted = typeof given === 'string' ? { text: given } : given;
    const { session, theme = 'Sleep', subtopic = 'Memory', title = 'On naps', authors, note, ...fields } = wanted;
    const createdAt = new Date(Date.UTC(2026, 0, 1) + index * 600_000).toISOString();
    const sessionId = session
      ? ensure('sessions', `session_${session.replace(/\W/g, '')}`, { name: session, createdAt, updatedAt: createdAt })
      : activeId;
    const order = made.size + 10;
    const themeId = ensure('themes', `theme_${sessionId}_${theme}`, { sessionId, name: theme, order });
    const subtopicId = ensure('subtopics', `sub_${themeId}_${subtopic}`, { sessionId, themeId, name: subtopic, order });
    const url = `https://example.org/${encodeURIComponent(title).slice(0, 80)}`;
    const csl = { type: 'webpage', title, author: authors?.map((family) => ({ family })) };
    const source = { kind: 'web', citeKey: `key${index}`, csl, keys: [`url:${url}`], urls: [url], createdAt };
    const sourceId = ensure('sources', `src_${title.slice(0, 80)}`, source);
    const filed = {
      sessionId,
      themeId,
      subtopicId,
      sourceId,
      createdAt,
      url,
      title,
      pageKey: url,
      locator: { kind: 'web' },
    };
    const id = `cap_${index}`;
    rows.captures.push({
      id,
      ...filed,
      kind: 'quote',
      weight: 'green',
      flagged: false,
      modelWritten: false,
      ...fields,
    });
    if (note) rows.privateNotes.push({ id: `note_${index}`, captureId: id, text: note, updatedAt: createdAt });
  }
  for (const [index, [from, to, relationship]] of connections.entries()) {
    const { sessionId, createdAt } = rows.captures[from];
    const ends = { fromId: `cap_${from}`, toId: `cap_${to}` };
    rows.connections.push({ id: `conn_${index}`, sessionId, ...ends, relationship, createdAt });
  }
  const worker = await argus.worker();
  for (const [table, all] of Object.entries(rows)) {
    for (let start = 0; start < all.length; start += 5000) {
      await worker.evaluate(write, [table, JSON.stringify(all.slice(start, start + 5000))]);
    }
  }
}

/** Writes a private note on every capture and source. The `models` fixture fails a test in which one is sent. */
export async function noteEverything(argus) {
  const subjects = [
    ...(await argus.rows('captures')).map(({ id }) => ({ id: `note_${id}`, captureId: id })),
    ...(await argus.rows('sources')).map(({ id }) => ({ id: `note_${id}`, sourceId: id })),
  ];
  if (subjects.length === 0) throw new Error('There is nothing to write a note on');
  const notes = subjects.map((subject) => ({ ...subject, text: PRIVATE_MARKER, updatedAt: new Date().toISOString() }));
  await (await argus.worker()).evaluate(write, ['privateNotes', JSON.stringify(notes)]);
}

/** After `stock`. By each claim's words, its evidence: a relation by the index of a stocked capture. */
export async function stockEvidence(argus, evidenceByClaim) {
  const [{ sessionId }] = await argus.rows('position');
  const timeOf = (index) => new Date(Date.UTC(2026, 1, 1) + index * 1000).toISOString();
  const claims = Object.keys(evidenceByClaim).map((text, index) => ({
    id: `claim_${index}`,
    sessionId,
    text,
    createdAt: timeOf(index),
  }));
  const bearings = claims.flatMap(({ id: claimId, text }) =>
    Object.entries(evidenceByClaim[text]).map(([index, relation]) => {
      const ends = { captureId: `cap_${index}`, claimId };
      return { id: bearingId(ends), sessionId, ...ends, relation, createdAt: timeOf(Number(index)) };
    }),
  );
  for (const [table, rows] of Object.entries({ claims, bearings }))
    await (await argus.worker()).evaluate(write, [table, JSON.stringify(rows)]);
}

/** Changes fields of a stored row behind ARGUS's back, with no check. A field set to null is dropped. */
export async function damage(argus, table, id, fields) {
  const row = { ...(await argus.rows(table)).find((each) => each.id === id), ...fields };
  const kept = Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
  await (await argus.worker()).evaluate(write, [table, JSON.stringify([kept])]);
}

async function write([table, json]) {
  const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await settled(indexedDB.open('argus'));
  const transaction = database.transaction([table, 'clock'], 'readwrite');
  const clock = await settled(transaction.objectStore('clock').get('clock'));
  for (const row of JSON.parse(json)) transaction.objectStore(table).put({ ...row, rev: ++clock.revision });
  clock.byTable[table] = clock.revision;
  transaction.objectStore('clock').put(clock);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
}
