import type { Change } from '@/lib/model/change';
import type { Connection } from '@/lib/model/connection';
import type { Session } from '@/lib/model/filing';
import { Refusal } from '@/lib/text/refusal';
import {
  applyChanges,
  type BoardDocument,
  type BoardEdit,
  type BoardTable,
  changesOf,
  contentsOf,
  drop,
  emptyDocument,
  put,
} from './document';
import { endsKey, type Link, linksOf } from './plan';
import { reconcile } from './reconcile';

const HISTORY_LENGTH = 200;

/** What the user sees, and what the board was told. */
export type Layer = 'document' | 'told';

const rowIn = (document: BoardDocument, { table, id }: Change): object | undefined =>
  document[table as BoardTable].get(id);

const sameness = (link: Link): string =>
  [link.table, endsKey(link), ...(link.table === 'connections' ? [link.type, link.label] : [])].join('\n');

/**
 * One session's board away from the library. It remembers what it was told apart from what the user has made of that,
 * so a repeat changes nothing, and news about a row replaces that row alone.
 */
export class OwnBoard {
  document: BoardDocument;
  told: BoardDocument;
  private readonly history: Record<'undo' | 'redo', BoardEdit[]> = { undo: [], redo: [] };

  constructor(
    session: Session,
    kept: Record<Layer, Change[]>,
    private readonly onChange: (layer: Layer, changes: Change[]) => void,
  ) {
    this.document = applyChanges(emptyDocument(session), kept.document);
    this.told = applyChanges(emptyDocument(session), kept.told);
  }

  /** The connections that were drawn here, and that the library has not confirmed. */
  get unsent(): Connection[] {
    const { connections, captures } = this.document;
    return [...connections.values()].filter(
      ({ id, fromId, toId }) => !this.told.connections.has(id) && captures.has(fromId) && captures.has(toId),
    );
  }

  receive(changes: Change[]): void {
    const news = changes.filter(
      (change) => change.trash || JSON.stringify(change.row) !== JSON.stringify(rowIn(this.told, change)),
    );
    if (news.length === 0) return;
    this.write('told', news);
    // The library's row takes the place of one that was made here for the same pair.
    const arrived = new Map(
      linksOf(applyChanges(emptyDocument(this.told.session), news)).map((link) => [sameness(link), link.id]),
    );
    const duplicates =
      arrived.size > 0
        ? linksOf(this.document).filter((link) => (arrived.get(sameness(link)) ?? link.id) !== link.id)
        : [];
    this.write('document', [...duplicates.map(({ table, id }) => drop(table, id)), ...news]);
    this.write('document', reconcile(this.document));
  }

  /** This board cannot delete a claim in the library, which would never tell of it again. */
  bringBackClaims(): void {
    const removed = [...this.told.claims.values()].filter(({ id }) => !this.document.claims.has(id));
    this.write(
      'document',
      removed.map((claim) => put('claims', claim)),
    );
  }

  /** Takes in what another tab has stored. Undo forgets the steps that would now put an older row over that. */
  follow(layer: Layer, stored: Change[]): void {
    const news = stored.filter((change) => JSON.stringify(change.row) !== JSON.stringify(rowIn(this[layer], change)));
    this[layer] = applyChanges(this[layer], news);
    if (layer === 'told') return;
    const changed = new Set(news.map(({ table, id }) => `${table}/${id}`));
    const isSafe = ({ changes }: BoardEdit): boolean => !changes.some(({ table, id }) => changed.has(`${table}/${id}`));
    for (const stack of ['undo', 'redo'] as const) this.history[stack] = this.history[stack].filter(isSafe);
  }

  apply(edit: BoardEdit): void {
    const altersLibrary = (change: Change): boolean => {
      if (change.table !== 'connections') return false;
      const told = this.told.connections.get(change.id);
      return !!told && (told.relationship !== change.row?.relationship || told.label !== change.row.label);
    };
    if (edit.changes.some(altersLibrary)) {
      throw new Refusal('This board can add a connection, but not change one. Do that in ARGUS itself.');
    }
    this.history.undo = [...this.history.undo.slice(1 - HISTORY_LENGTH), this.make(edit)];
    this.history.redo = [];
  }

  /** Takes over what the user made on another board, which is left empty. */
  adopt(other: OwnBoard): void {
    const rows = changesOf(contentsOf(other.document));
    const sessionId = this.document.session.id;
    this.write(
      'document',
      rows.map((change) => ({ ...change, row: { ...change.row, sessionId } }) as Change),
    );
    other.write(
      'document',
      rows.map(({ table, id }) => ({ table, id })),
    );
  }

  /** Undoes or redoes a step, and says what became of it. */
  step(stack: 'undo' | 'redo'): string {
    const edit = this.history[stack].pop();
    if (!edit) return `Nothing to ${stack}`;
    const isSent = (change: Change): boolean =>
      change.table === 'connections' &&
      (this.told.connections.has(change.id) || (!change.row && !rowIn(this.document, change)));
    const changes = edit.changes.filter((change) => !isSent(change));
    if (changes.length === 0) return 'That connection is in ARGUS already. Remove it there.';
    this.history[stack === 'undo' ? 'redo' : 'undo'].push(this.make({ ...edit, changes }));
    return `${stack === 'undo' ? 'Undone' : 'Redone'}: ${edit.label}`;
  }

  /** Gives the edit that reverses it. */
  private make({ label, changes }: BoardEdit): BoardEdit {
    const reversal = changes.map(
      (change) => ({ table: change.table, id: change.id, row: rowIn(this.document, change) }) as Change,
    );
    this.write('document', changes);
    this.write('document', reconcile(this.document));
    return { label, changes: reversal };
  }

  private write(layer: Layer, changes: Change[]): void {
    if (changes.length === 0) return;
    this[layer] = applyChanges(this[layer], changes);
    this.onChange(layer, changes);
  }
}
