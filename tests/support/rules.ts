// What must hold after any work at all. It is spelt out here a second time, so that a rule which the product forgets
// to declare still fails a test.
import { RuleCheck } from '@/lib/model/breaches';
import { TABLE_NAMES } from '@/lib/model/tables';
import { pagesSince } from '@/lib/store/change-feed';

const TABLE_OF_FIELD = {
  sessionId: 'sessions',
  themeId: 'themes',
  subtopicId: 'subtopics',
  sourceId: 'sources',
  captureId: 'captures',
  claimId: 'claims',
  filedSourceId: 'filedSources',
};

const UNIQUE = {
  sources: ({ citeKey }) => citeKey,
  themes: ({ sessionId, name }) => [sessionId, name.toLowerCase()],
  subtopics: ({ themeId, name }) => [themeId, name.toLowerCase()],
  bearings: ({ captureId, claimId }) => [captureId, claimId],
  connections: ({ fromId, toId, relationship, label }) => [fromId, toId, relationship, label],
  filedSources: ({ sourceId, themeId }) => [sourceId, themeId],
};

function* brokenIn(live) {
  const all = (table) => [...live[table].values()];
  for (const table of TABLE_NAMES) {
    const ends = table === 'connections' && { fromId: 'captures', toId: 'captures' };
    for (const row of all(table)) {
      for (const [field, target] of Object.entries({ ...TABLE_OF_FIELD, ...ends }).filter(([field]) => row[field])) {
        const referent = live[target].get(row[field]);
        if (!referent) yield `${table}: ${field} refers to nothing`;
        const shared =
          table === 'placements' ? [] : ['sessionId', 'themeId'].filter((name) => row[name] && referent?.[name]);
        if (shared.some((name) => row[name] !== referent[name])) yield `${table}: it is not where its ${field} is`;
      }
    }
    const keys = UNIQUE[table] ? all(table).map((row) => JSON.stringify(UNIQUE[table](row))) : [];
    if (new Set(keys).size < keys.length) yield `${table}: two rows have one key`;
  }
  const hasChild = (table, field) => (parent) => all(table).some((row) => row[field] === parent.id);
  if (!all('sessions').every(hasChild('themes', 'sessionId'))) yield 'a session has no theme';
  if (!all('themes').every(hasChild('subtopics', 'themeId'))) yield 'a theme has no subtopic';
  if (live.sessions.get(live.position.get('position')?.sessionId)?.archived) yield 'the active session is archived';
}

/** Follows the feed, so that asking after each step costs only what the step changed. */
export class RuleWatcher {
  revision = 0;
  check = new RuleCheck();
  live = Object.fromEntries(TABLE_NAMES.map((table) => [table, new Map()]));

  async broken() {
    for await (const { changes, revision } of pagesSince(this.revision)) {
      for (const change of changes) {
        this.check.add(change);
        if (change.row && !change.trash) this.live[change.table].set(change.id, change.row);
        else this.live[change.table].delete(change.id);
      }
      this.revision = revision;
    }
    return [...brokenIn(this.live), ...this.check.breaches().map(({ table, rule }) => `${table}: ${rule}`)];
  }
}

export const brokenRules = () => new RuleWatcher().broken();
