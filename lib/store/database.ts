import Dexie, { type Table } from 'dexie';
import type { Change } from '@/lib/model/change';
import type { EarlierPdf, KeptFile, MissingCopy } from '@/lib/model/copy';
import type { Critique } from '@/lib/model/critique/critique';
import type { CurrentCapture, SaveChoices } from '@/lib/model/current-capture';
import type { Drift, MovedPage } from '@/lib/model/highlight';
import { newId, randomPart } from '@/lib/model/ids';
import type { LookUp } from '@/lib/model/look-up';
import type { Rest, StoredAccount } from '@/lib/model/model-account';
import type { Proposal } from '@/lib/model/proposal';
import type { AnyRow } from '@/lib/model/rules';
import { COMPUTER_DIGITS, type Stamps } from '@/lib/model/stamps';
import type { Suggestion } from '@/lib/model/suggestion';
import type { SyncLedger } from '@/lib/model/sync-ledger';
import { type Rows, TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { type EarlierRow, SCHEMA_VERSION, upgradeChange, upgradeRow } from '@/lib/model/upgrades';
import { Refusal } from '@/lib/text/refusal';
import type { Explanation, ImageDescription, StoredVector } from './derived';
import type { SavedSearch } from './saved-search';

/** A row carries the library's revision at its last change. The index on it is the change feed. */
export type Stored<Row> = Row & { rev: number; stamps?: Stamps };

/** Rows leave their table for the trash, so no query can show one by mistake. A tombstone stays here too. */
export type Removed = Stored<Change> & {
  /** The ids that the row refers to, for finding what comes back with them. */
  refersTo?: string[];
  /** Set where the trash lists the row, since an index cannot hold a boolean. */
  listedAt?: string;
};

/** What a commit did to one row, with enough to reverse it. */
export type Edit = { table: TableName; id: string } & (
  | { did: 'add'; wasListed?: boolean; wasMergedInto?: string; wasEmptiedInto?: string }
  | { did: 'remove' }
  | {
      did: 'update';
      before: Record<string, unknown>;
      /** What `changedParts` gave. Steps from before version 4 lack it. */
      parts?: Record<string, string>;
      /** Of a merge or a choice in a conflict: the stamps as they were, and a digest of those that it left. */
      stamps?: { before?: Stamps; after: string };
    }
);

export interface Step {
  sequence: number;
  stack: 'undo' | 'redo';
  /** The commits of one import or restore share this, and are undone together. */
  groupId: string;
  /** Counts groups, where `sequence` counts commits. */
  depth: number;
  label: string;
  /** The capture that a press saved or re-weighted in this step. */
  captureId?: string;
  edits: Edit[];
  /** Of a restore, whose commits keep the rules between rows only once all of them are made, or reversed. */
  isMerge?: true;
  /** Of a step to redo: its group is only a part of what the user asked for, and is not offered. */
  isPartial?: boolean;
}

/** Long work that is being committed in batches. It stays after its page has died, until the user has been told. */
export interface RunningJob {
  groupId: string;
  label: string;
  isTakenBack?: boolean;
}

/** What one commit of a merge has left open, until all of the merge has arrived. */
export interface Unsettled {
  sequence?: number;
  /** From the trash, without what went there with them. */
  returned: [TableName, string][];
  /** In the trash, to come back with a row that may be live. */
  unlisted: [TableName, string][];
  /** They may share a unique key or a work with another row, or lack a row that they need. */
  keyed: [TableName, string][];
  /** By source, the addresses that it has lost, as by a split. */
  leftUrls: [sourceId: string, url: string][];
  hasErased?: true;
}

export interface Clock {
  key: 'clock';
  revision: number;
  /** The latest revision in each table, so that the feed reads only those that changed. */
  byTable: Partial<Record<TableName | 'removed', number>>;
  /** The revision at which the first session was made. While it is the latest, the user has changed nothing. */
  seededAt?: number;
  /** Names this library's folder in the synced folder, and begins its stamps. */
  computerId?: string;
  /** Its rows have been in a synced folder, so other computers may have any of them. */
  isShared?: boolean;
  /** It has taken in another computer's rows, and so those that only this library had set aside. */
  hasMet?: boolean;
  /** The schema version of all that is written from now on. Versions 1 and 2 did not say. */
  version?: number;
  /** For as long as rows of earlier versions are left. */
  upgrade?: {
    /** The rows up to each revision are of that version. There are two if ARGUS is updated during an upgrade. */
    earlier: { version: number; revision: number }[];
    /** The history is upgraded first, and at once. */
    isHistoryDone?: boolean;
    /** From 0 to 1. */
    done: number;
  };
}

export interface Identity {
  key: 'identity';
  libraryId: string;
  /** Of the last batch in each series that was sent to the mirror. */
  tokens: string[];
  /** The id that this library had before it turned out to be a copy. It stays until the user has been told. */
  copiedFrom?: string;
}

/** A row that names a kept file, or did until it was erased. */
export interface FileUse extends KeptFile {
  table: TableName;
  id: string;
  state: 'live' | 'trashed' | 'erased';
}

/** Some bytes of a kept file. They count only once `files` has the hash. */
export interface FilePart {
  hash: string;
  offset: number;
  content: Blob;
}

export type Tables = { [T in TableName]: Table<Stored<Rows[T]>, string> } & {
  removed: Table<Removed, [TableName, string]>;
  history: Table<Step, number, Omit<Step, 'sequence'>>;
  clock: Table<Clock, 'clock'>;
  /** The rows that have a conflict or a notice. */
  conflicts: Table<{ table: TableName; id: string }, [TableName, string]>;
  unsettled: Table<Unsettled, number>;
  syncLedger: Table<SyncLedger & { key: 'ledger' }, 'ledger'>;
  identity: Table<Identity, 'identity'>;
  runningJobs: Table<RunningJob, string>;
  drafts: Table<{ key: 'draft' | 'word'; text: string }, string>;
  saveChoices: Table<SaveChoices & { key: 'choices'; captureIds: string[] }, 'choices'>;
  currentCaptures: Table<CurrentCapture, string>;
  critiques: Table<Critique, string>;
  drifts: Table<Drift, string>;
  movedPages: Table<MovedPage, string>;
  savedSearch: Table<SavedSearch, 'index'>;
  /** The index of whole texts. `textIds` are those of the rows whose words a segment holds. */
  textSegments: Table<{ id: string; textIds: string[]; content: Blob }, string>;
  missingCopies: Table<MissingCopy, string>;
  /** How often reading a copy's text has been begun. */
  textTries: Table<{ copyId: string; count: number; at: number }, string>;
  fileUses: Table<FileUse, [TableName, string]>;
  files: Table<{ hash: string }, string>;
  fileParts: Table<FilePart, [string, number]>;
  /** Of versions 1 to 3. Each PDF stays here until it has been moved to `files`. */
  keptPdfs: Table<EarlierPdf & { content: Blob }, string>;
  modelAccount: Table<StoredAccount, 'account'>;
  modelRests: Table<Rest, string>;
  suggestions: Table<Suggestion, string>;
  proposals: Table<Proposal, string>;
  explanations: Table<Explanation, string>;
  verifiedSources: Table<{ id: string }, string>;
  vectors: Table<StoredVector, string>;
  descriptions: Table<ImageDescription, string>;
  lookUps: Table<LookUp, string>;
};

const RESEARCH: Record<TableName, string> = {
  sessions: 'id, rev',
  themes: 'id, rev, sessionId',
  subtopics: 'id, rev, sessionId, themeId',
  position: 'id, rev',
  proxies: 'id, rev',
  sources: 'id, rev, *keys, citeKey, *formerKeys, *titleKeys, *tags',
  captures:
    'id, rev, [sessionId+createdAt], [themeId+createdAt], [subtopicId+createdAt], [sourceId+text.length], [sessionId+sourceId], pageKey, doubt, correction.original.text.length, [anchor.version+anchor.fingerprint], *tags',
  connections: 'id, rev, sessionId, fromId, toId',
  images: 'id, rev, captureId',
  copies: 'id, rev, sourceId',
  texts: 'id, rev, copyId',
  claims: 'id, rev, sessionId, sourceId',
  bearings: 'id, rev, sessionId, captureId, claimId',
  boardNodes: 'id, rev, sessionId',
  boardConnectors: 'id, rev, sessionId',
  privateNotes: 'id, rev, captureId, sourceId',
  placements: 'id, rev, captureId, subtopicId, themeId',
  exchanges: 'id, rev, [themeId+createdAt], *excerptIds',
  filedSources: 'id, rev, sessionId, themeId, sourceId',
  passages: 'id, rev, sessionId, themeId, sourceId, filedSourceId, [filedSourceId+kind+order]',
};

/** Written by `commit`, beside the research. */
const BOOKKEEPING = {
  removed: '[table+id], rev, *refersTo, listedAt, trash.at',
  history: '++sequence, stack, groupId, captureId',
  clock: 'key',
  fileUses: '[table+id], hash',
  // A file that is too large for a commit is written outside it.
  files: 'hash',
  fileParts: '[hash+offset]',
  conflicts: '[table+id]',
  unsettled: '++sequence',
};

/** Neither mirrored nor undone, and written outside `commit`. */
const LOCAL = {
  identity: 'key',
  syncLedger: 'key',
  runningJobs: 'groupId',
  drafts: 'key',
  saveChoices: 'key',
  currentCaptures: 'id',
  critiques: 'pageKey',
  drifts: 'captureId',
  movedPages: 'from, to',
  savedSearch: 'key',
  textSegments: 'id',
  missingCopies: 'pageKey, sourceId',
  textTries: 'copyId',
  keptPdfs: 'fingerprint',
  modelAccount: 'id',
  modelRests: 'model',
  vectors: 'id',
  suggestions: 'id, sessionId',
  proposals: 'id',
  explanations: 'id',
  verifiedSources: 'id',
  descriptions: 'id',
  lookUps: 'id, waitsFor',
};

export const COMMIT_SCOPE = [...Object.keys(RESEARCH), ...Object.keys(BOOKKEEPING)];

export const database = new Dexie('argus', { chromeTransactionDurability: 'strict', cache: 'disabled' }) as Dexie &
  Tables;

// Dexie adds the tables and indexes that an earlier version lacks. The rows are left to `finishUpgrade`.
database.version(SCHEMA_VERSION).stores({ ...RESEARCH, ...BOOKKEEPING, ...LOCAL, writing: 'id' });

// If Chromium is killed while two transactions are writing, it takes their locks for damage and deletes the whole
// database at its next start. So every writer also names the empty table `writing`, which makes them take turns.
database.use({
  stack: 'dbcore',
  name: 'one writer at a time',
  create: (core) => ({
    ...core,
    transaction: (tables, mode, options) =>
      core.transaction(mode === 'readwrite' ? [...tables, 'writing'] : tables, mode, options),
  }),
});

/** The version in which a row was last written. */
export function versionAt(revision: number, { upgrade }: Pick<Clock, 'upgrade'>): number {
  return upgrade?.earlier.find((era) => revision <= era.revision)?.version ?? SCHEMA_VERSION;
}

/** Notes which rows are of an earlier version. It is quick, so that a key press need not wait for the upgrade. */
function beginUpgrade(opened: Dexie & Tables): Promise<Clock> {
  return opened.transaction('rw', opened.clock, opened.currentCaptures, async () => {
    const clock = await readClock(opened);
    const { version = 1, revision, upgrade } = clock;
    if (version === SCHEMA_VERSION) return clock;
    const held = await opened.currentCaptures.toArray();
    await opened.currentCaptures.bulkPut(
      held.map((row) => upgradeRow('currentCaptures', { ...row }, version) as never),
    );
    const earlier = [...(upgrade?.earlier ?? []), { version, revision }];
    const begun = { ...clock, version: SCHEMA_VERSION, upgrade: { earlier, done: 0 } };
    await opened.clock.put(begun);
    return begun;
  });
}

let opening = '';

/** Who stamps the edits that are made through this opening of the database. It gives the clock a computer if need be. */
export function writerIn(clock: Clock): string {
  clock.computerId ??= newId('computer');
  return clock.computerId.slice(-COMPUTER_DIGITS) + opening;
}

let clockAtOpening: Pick<Clock, 'upgrade'> = {};

/** An upgrade begins only as the database opens. */
export const wasUpgrading = (): boolean => clockAtOpening.upgrade !== undefined;

// Until the upgrade has rewritten a row, it is upgraded as it is read. So no other code ever meets an earlier shape.
for (const name of [...TABLE_NAMES, 'removed' as const]) {
  database.table(name).hook('reading', (stored?: Stored<EarlierRow>) => {
    const from = stored ? versionAt(stored.rev, clockAtOpening) : SCHEMA_VERSION;
    if (!stored || from === SCHEMA_VERSION) return stored;
    return name === 'removed' ? upgradeChange(stored, from) : upgradeRow(name, stored, from);
  });
}

database.on(
  'ready',
  async (vip) => {
    // Dexie would open a newer database too, and this code would then drop the fields that it does not know.
    // IndexedDB counts in tenths of Dexie's versions.
    if (database.backendDB().version >= (SCHEMA_VERSION + 1) * 10)
      throw new Refusal('A newer ARGUS wrote this library, and it is left untouched. Update ARGUS to open it.');
    opening = randomPart(6);
    const opened = vip as Dexie & Tables;
    const clock = await readClock(opened);
    clockAtOpening = clock.version === SCHEMA_VERSION ? clock : await beginUpgrade(opened);
  },
  true,
);

export async function readClock(tables: Tables): Promise<Clock> {
  return (await tables.clock.get('clock')) ?? { key: 'clock', revision: 0, byTable: {}, version: SCHEMA_VERSION };
}

export function tableOf<T extends TableName>(tables: Tables, name: T): Table<Stored<Rows[T]>, string> {
  return tables[name] as unknown as Table<Stored<Rows[T]>, string>;
}

/** For code that treats every table of research alike. */
export function anyTable(tables: Tables, name: TableName): Table<Stored<AnyRow>, string> {
  return tables[name] as unknown as Table<Stored<AnyRow>, string>;
}

/** Reads several tables as they stood at one moment. Keep it short: a commit waits for it. */
export function snapshot<Result>(read: (tables: Tables) => Promise<Result>): Promise<Result> {
  return database.transaction('r', COMMIT_SCOPE, (transaction) => read(transaction as unknown as Tables));
}
