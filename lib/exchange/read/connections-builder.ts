import type { Capture } from '@/lib/model/capture';
import type { Connection } from '@/lib/model/connection';
import type { Session } from '@/lib/model/filing';

type Written = Omit<Connection, 'id' | 'sessionId' | 'createdAt'> & Partial<Pick<Connection, 'id' | 'createdAt'>>;

const pairKey = (...ids: string[]): string => JSON.stringify(ids.sort());

/** Collects the connections between an imported session's captures. The same values twice make one. */
export class ConnectionsBuilder {
  private readonly byId = new Map<string, Connection>();
  private readonly values = new Set<string>();
  private readonly pairs = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly captures: Map<string, Capture>,
  ) {}

  /** Returns why the connection cannot be made. */
  add({ id: givenId, createdAt = this.session.createdAt, ...ends }: Written): string | undefined {
    const { fromId, toId, relationship, label } = ends;
    const unknown = [fromId, toId].find((captureId) => !this.captures.has(captureId));
    if (unknown) return `there is no capture ${unknown}`;
    if (fromId === toId) return 'it connects a capture to itself';
    const values = JSON.stringify([fromId, toId, relationship, label]);
    if (this.values.has(values)) return undefined;

    const madeId = `connection_imported_${String(this.byId.size + 1).padStart(6, '0')}`;
    let id = givenId && !this.byId.has(givenId) ? givenId : madeId;
    while (this.byId.has(id)) id += '_';
    this.byId.set(id, { id, sessionId: this.session.id, ...ends, createdAt });
    this.values.add(values);
    this.pairs.add(pairKey(fromId, toId));
    return undefined;
  }

  /** For a pair that only a capture's own list names, with no word on how the two relate. */
  ensure(fromId: string, toId: string): void {
    if (!this.pairs.has(pairKey(fromId, toId))) this.add({ fromId, toId, relationship: 'see also' });
  }

  build(): Connection[] {
    return [...this.byId.values()];
  }
}
