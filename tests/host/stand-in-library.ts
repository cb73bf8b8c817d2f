import { newId, newLibraryId, newSessionId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';

/** What the host sees of the extension's database: each row's latest change, with its revision. */
export class StandInLibrary {
  id = newLibraryId(now());
  revision = 0;
  changes = new Map();

  constructor() {
    this.activate(this.addSession('Thesis'));
  }

  record(change) {
    const key = `${change.table} ${change.id}`;
    this.revision += 1;
    this.changes.delete(key);
    this.changes.set(key, { revision: this.revision, change });
    this.newest.push({ key, revision: this.revision });
  }

  newest = [];

  /** The revisions count from 1 without a gap, so this costs the same however large the library is. */
  since(revision) {
    return this.newest
      .slice(revision)
      .filter((step) => this.changes.get(step.key).revision === step.revision)
      .map(({ key }) => this.changes.get(key));
  }

  get = (table, id) => this.changes.get(`${table} ${id}`)?.change.row;

  put(table, row) {
    this.record({ table, id: row.id, row });
    return row;
  }

  edit = (table, id, fields) => this.put(table, { ...this.get(table, id), ...fields });
  erase = (table, id) => this.record({ table, id, stamps: { era: 1 } });

  trash(table, id) {
    this.record({ table, id, row: this.get(table, id), trash: { at: now(), listed: true } });
  }

  addSession(name) {
    const { id } = this.put('sessions', { id: newSessionId(now()), name, createdAt: now(), updatedAt: now() });
    for (const [order, theme] of ['Sleep', 'Diet'].entries()) {
      const themeId = this.put('themes', { id: `${id}_${theme}`, sessionId: id, name: theme, order }).id;
      this.put('subtopics', { id: `${themeId}_General`, sessionId: id, themeId, name: 'General', order: 0 });
    }
    return id;
  }

  activate(sessionId, theme = 'Sleep') {
    this.sessionId = sessionId;
    const themeIdBySession = { [sessionId]: `${sessionId}_${theme}` };
    this.put('position', { id: 'position', sessionId, themeIdBySession, subtopicIdByTheme: {} });
  }

  addSource(title) {
    const urls = ['https://example.org/naps'];
    const source = { id: newId('source'), kind: 'web', citeKey: newId('key'), keys: urls, urls, createdAt: now() };
    return this.put('sources', { ...source, csl: { type: 'webpage', title } });
  }

  capture(text, { sessionId = this.sessionId, ...fields } = {}) {
    const url = 'https://example.org/naps';
    return this.put('captures', {
      id: newId('cap'),
      sessionId,
      themeId: `${sessionId}_Sleep`,
      subtopicId: `${sessionId}_Sleep_General`,
      kind: 'quote',
      text,
      weight: 'green',
      flagged: false,
      modelWritten: false,
      createdAt: now(),
      url,
      title: 'On naps',
      pageKey: url,
      locator: { kind: 'web' },
      ...fields,
    });
  }

  connect(fromId, toId, relation = { relationship: 'supports' }) {
    const id = `connection_${fromId}_${toId}`;
    const row = { id, sessionId: this.sessionId, fromId, toId, ...relation, createdAt: now() };
    return this.get('connections', id) ?? this.put('connections', row);
  }
}
