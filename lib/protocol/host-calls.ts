import { z } from 'zod';
import { changeSchema } from '@/lib/model/change';
import { idSchema, libraryIdSchema, timeSchema } from '@/lib/model/fields';
import { proposedSchema } from '@/lib/model/proposal';
import { configLayerSchema } from './config-schema';
import { FILE_CALLS } from './file-calls';
import { PAD_ACTIONS } from './pad';
import { socketCaptureSchema, socketConnectionSchema } from './socket-writes';

const nothing = z.void();
const revisionSchema = z.int().nonnegative();

/** Something that the host cannot do, and what the user can do about it, both as plain sentences. */
const problemSchema = z.object({
  part: z.enum(['config', 'mirror', 'socket', 'keys']),
  message: z.string(),
  remedy: z.string(),
  /** A limit of this desktop or of having two profiles open, where nothing is broken. */
  minor: z.boolean().optional(),
});
export type HostProblem = z.infer<typeof problemSchema>;

/** How another program starts this computer's `argus`, and what tells where that program keeps its settings. */
const commandSchema = z.object({
  command: z.string(),
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()).optional(),
  platform: z.string(),
  userFolder: z.string(),
});
export type InstalledCommand = z.infer<typeof commandSchema>;

const statusSchema = z.object({
  /** The valid part of the user's `config.json`. */
  config: configLayerSchema,
  mirrorFolder: z.string(),
  /** The whole path of `sync_dir`. */
  syncFolder: z.string().nullable(),
  hostName: z.string(),
  command: commandSchema,
  /** The port that this host serves now. */
  port: z.int().nullable(),
  globalKeys: z.boolean(),
  problems: z.array(problemSchema),
});
export type HostStatus = z.infer<typeof statusSchema>;

const batchSchema = z.object({
  token: idSchema,
  /** With this batch, the mirror has every change up to this revision. */
  revision: revisionSchema,
  changes: z.array(changeSchema),
  /** Until a batch comes without this, rows can refer to rows that are still on their way. */
  more: z.boolean(),
});
export type Batch = z.infer<typeof batchSchema>;

const libraryOnDiskSchema = z.object({
  libraryId: libraryIdSchema,
  writtenAt: timeSchema,
  sessionNames: z.array(z.string()),
  captureCount: z.int(),
  claimCount: z.int(),
  boardCount: z.int(),
  sourceCount: z.int(),
  questionCount: z.int(),
});
export type LibraryOnDisk = z.infer<typeof libraryOnDiskSchema>;

const libraryPageSchema = z.object({
  changes: z.array(changeSchema),
  total: z.int(),
  /** The rows of the whole library that damage has made unreadable. No page has them, in any state. */
  damaged: z.int(),
  next: z.int().nullable(),
});
export type LibraryPage = z.infer<typeof libraryPageSchema>;

const pairingRequestSchema = z.union([
  z.object({ do: z.enum(['list', 'revoke']) }),
  z.object({ do: z.literal('approve'), id: z.string() }),
]);
export type PairingRequest = z.infer<typeof pairingRequestSchema>;

/** The callers with `Origin: null`: those that wait, those that are in, and the tokens that board files hold. */
const pairingSchema = z.object({
  waiting: z.array(z.object({ id: z.string(), since: timeSchema })),
  connected: z.int(),
  remembered: z.int(),
});
export type Pairing = z.infer<typeof pairingSchema>;

/** A place for the sync folder, inside that of a folder service which this computer has. */
const offeredFolderSchema = z.object({ service: z.string(), path: z.string(), holdsLibrary: z.boolean() });
export type OfferedFolder = z.infer<typeof offeredFolderSchema>;

/** A call on the sync folder names it as the status does, and is refused once another has been chosen. */
const inSyncFolder = z.object({ folder: z.string() });
const syncFileSchema = z.object({ computerId: z.string(), name: z.string() });

/** What the extension asks of the host, in the order of a connection. */
export const HOST_CALLS = {
  /**
   * `linkVersion` is the schema version. This call's shape never changes, so that any two versions can tell each other
   * apart. They then part, and the mirror catches up from its revision once they match again.
   */
  hello: {
    takes: z.object({ linkVersion: z.int(), version: z.string() }),
    gives: z.object({ linkVersion: z.int(), version: z.string() }),
  },
  /** What the settings page has set, now and after each change. The first call starts the socket and the keys. */
  configure: { takes: configLayerSchema, gives: statusSchema },
  /** What is on disk for a library. It writes nothing, and can be asked again with a new id. */
  open: {
    takes: z.object({ libraryId: libraryIdSchema }),
    gives: z.object({
      last: z.object({ token: idSchema, revision: revisionSchema }).nullable(),
      /** Another running host mirrors this id, so this profile is a copy. */
      inUse: z.boolean(),
    }),
  },
  /**
   * One batch at a time. The first after `open` is sent even if it is empty, and tells the host that the folder is
   * its own. A batch that the disk refuses is still served, and the host writes it once it can.
   */
  append: { takes: batchSchema, gives: z.object({ durable: z.boolean() }) },
  /** A window of this profile has taken the focus. */
  focused: { takes: nothing, gives: nothing },
  pairBoards: { takes: pairingRequestSchema, gives: pairingSchema },
  /** The other libraries on disk, the one written last first. */
  listLibraries: { takes: nothing, gives: z.array(libraryOnDiskSchema) },
  /** A few megabytes of another library: each row's latest state, table after table. Ask until `next` is null. */
  readLibrary: {
    takes: z.object({ libraryId: libraryIdSchema, offset: z.int().nonnegative() }),
    gives: libraryPageSchema,
  },
  usualSyncFolders: { takes: nothing, gives: z.array(offeredFolderSchema) },
  /** Takes a path as the user typed it, makes the folder and tries it. Gives the path to set as `sync_dir`. */
  prepareSyncFolder: { takes: z.string().max(4096), gives: z.string() },
  /** With `create`, a missing folder is made if its parent exists. */
  listSyncFiles: {
    takes: inSyncFolder.extend({ create: z.boolean() }),
    gives: z.array(syncFileSchema.extend({ size: z.int(), changedAt: z.number() })),
  },
  readSyncFile: { takes: inSyncFolder.extend({ file: syncFileSchema }), gives: z.string().optional() },
  writeSyncFile: { takes: inSyncFolder.extend({ file: syncFileSchema, text: z.string() }), gives: z.int() },
  deleteSyncFiles: { takes: inSyncFolder.extend({ files: z.array(syncFileSchema) }), gives: nothing },
  dissolveComputer: { takes: inSyncFolder.extend({ computerId: z.string(), heirId: z.string() }), gives: nothing },
  ...FILE_CALLS,
};

/** A write is answered with its revision, so that the host can wait for the mirror to reach it. */
const written = z.object({ revision: revisionSchema });

/** What the host asks of the extension. */
export const EXTENSION_CALLS = {
  status: { takes: statusSchema, gives: nothing },
  /** The log has been damaged or replaced, and takes no batch until the extension has called `open` again. */
  reopen: { takes: nothing, gives: nothing },
  /** A file in the sync folder has come, gone or changed, or the folder itself has. */
  syncFolderChanged: { takes: nothing, gives: nothing },
  /** `pressedAt` is in milliseconds since 1970. The answer is what the user was told, and `ok` whether it was done. */
  press: {
    takes: z.object({
      action: z.enum(PAD_ACTIONS),
      trigger: z.enum(['host-key', 'command-line', 'socket']),
      pressedAt: z.number(),
    }),
    gives: written.extend({ ok: z.boolean(), message: z.string() }),
  },
  capture: { takes: socketCaptureSchema, gives: written.extend({ id: idSchema }) },
  addConnection: { takes: socketConnectionSchema, gives: written.extend({ id: idSchema }) },
  /** From `argus mcp`. The answer is the name of the session in which it waits, and how many wait in all. */
  propose: { takes: proposedSchema, gives: z.object({ session: z.string(), waiting: z.int() }) },
  /** The breaches of the rules, in words, and those that a repair has left. */
  checkLibrary: {
    takes: z.object({ repair: z.boolean() }),
    gives: z.object({ found: z.array(z.string()), left: z.array(z.string()) }),
  },
  /** These cite keys have gone out through `argus export` or `GET /export`. */
  keysExported: { takes: z.array(z.string()), gives: nothing },
  undoLast: { takes: nothing, gives: written },
};
