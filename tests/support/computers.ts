// Several computers in one process: each has the real store on a database of its own, a clock of its own, and its own
// copy of a folder that a most unreliable folder service keeps alike.
import { gzipSync } from 'node:zlib';
import { IDBFactory } from 'fake-indexeddb';
import { pagesSince } from '@/lib/store/change-feed';
import { onCommit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { SyncEngine } from '@/lib/sync/store/sync-engine';
import { canonicalJson } from '@/lib/text/same';
import { freshLibrary } from './library';

const trueTime = Date.now;
let [current, ticks] = [undefined, 0];
onCommit(() => current?.mayDie());

const pathOf = ({ computerId, name }) => `${computerId}/${name}`;

export class Computer {
  databases = new IDBFactory();
  /** By path. A file whose `text` is missing has arrived in part, or is damaged. */
  disk = new Map();
  /** What the folder service has yet to bring here: a path, and a file or nothing for its deletion. */
  inbox = [];
  peers = [];
  clockError = 0;
  /** After this many more commits and writes, the browser is killed. */
  lifeLeft = Infinity;
  /** What the folder answers to reading, or to writing. */
  faults = {};
  bytesWritten = 0;
  states = new Map();
  revision = 0;

  constructor(name) {
    this.name = name;
    this.restart();
  }

  restart() {
    const answering =
      (fault, work) =>
      async (...given) => {
        if (this.lifeLeft < 0) throw new Error('Killed');
        if (this.faults.read ?? this.faults[fault]) throw new Error(this.faults.read ?? this.faults[fault]);
        return work(...given);
      };
    const at = (path) => ({ computerId: path.split('/')[0], name: path.split('/')[1] });
    const folder = {
      list: answering('read', () =>
        [...this.disk].map(([path, { size, changedAt }]) => ({ ...at(path), size, changedAt })),
      ),
      read: answering('read', (file) => this.disk.get(pathOf(file))?.text),
      write: answering('write', (file, text) => {
        const { length: size } = gzipSync(text);
        this.bytesWritten += size;
        this.change(pathOf(file), { text, size, changedAt: ++ticks });
        return size;
      }),
      delete: answering('write', (files) => files.map((file) => this.change(pathOf(file)))),
      dissolve: answering('write', (id) =>
        [...this.disk.keys()].filter((path) => path.startsWith(id)).map((path) => this.change(path)),
      ),
    };
    this.lifeLeft = Infinity;
    this.engine = new SyncEngine(folder, { name: this.name });
  }

  mayDie() {
    if (--this.lifeLeft < 0) throw new Error('Killed');
  }

  change(path, file) {
    this.receive(path, file);
    // A folder service sends only a file's latest state.
    for (const peer of this.peers) peer.inbox = [...peer.inbox.filter(([other]) => other !== path), [path, file]];
    this.mayDie();
  }

  receive(path, file) {
    if (file) this.disk.set(path, file);
    else this.disk.delete(path);
  }

  receiveAll() {
    for (const [path, file] of this.inbox.splice(0)) this.receive(path, file);
  }

  /** Whatever the work does to the library, it does to this computer's. */
  async does(work) {
    if (current !== this) {
      database.close({ disableAutoOpen: false });
      database._deps.indexedDB = this.databases;
      current = this;
    }
    Date.now = () => trueTime() + this.clockError;
    try {
      return await work();
    } finally {
      Date.now = trueTime;
    }
  }

  syncs() {
    return this.does(() => this.engine.round());
  }

  /** Every row that is live or in the trash, with its stamps. */
  async library() {
    await this.does(async () => {
      for await (const { changes, revision } of pagesSince(this.revision)) {
        for (const change of changes.filter(({ table }) => table !== 'position')) {
          if (change.row) this.states.set(`${change.table} ${change.id}`, change);
          else this.states.delete(`${change.table} ${change.id}`);
        }
        this.revision = revision;
      }
    });
    return this.states;
  }

  /** The browser profile, with all that is in it, on another computer. */
  async copiedTo(other) {
    const rows = await this.does(() => Promise.all(database.tables.map((table) => table.toArray())));
    await other.does(async () => {
      for (const [index, table] of database.tables.entries())
        await table.clear().then(() => table.bulkPut(rows[index]));
    });
    Object.assign(other, { states: new Map(), revision: 0 }).restart();
  }
}

/** Each with a new library. */
export async function someComputers(...names) {
  const computers = names.map((name) => new Computer(name));
  for (const computer of computers) {
    computer.peers = computers.filter((other) => other !== computer);
    await computer.does(freshLibrary);
  }
  return computers;
}

const MOST_ROUNDS = 12;

/** Lets all files arrive until nobody writes any more, and gives each one's last status. */
export async function meet(...computers) {
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const statuses = [];
    for (const computer of computers) computer.receiveAll();
    for (const computer of computers) statuses.push(await computer.syncs());
    if (computers.every(({ inbox }) => inbox.length === 0)) return statuses;
  }
  throw new Error('They never come to rest');
}

/** The rows in which any of the libraries differs from the first. */
export async function differences(...computers) {
  const libraries = [];
  for (const computer of computers) libraries.push(await computer.library());
  const keys = new Set(libraries.flatMap((library) => [...library.keys()]));
  return [...keys]
    .map((key) => libraries.map((library) => library.get(key)))
    .filter((states) => new Set(states.map(canonicalJson)).size > 1);
}
