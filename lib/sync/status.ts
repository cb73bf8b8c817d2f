export interface OtherComputer {
  id: string;
  /** Empty until its first file has arrived whole. */
  name: string;
  /** When it last wrote to the folder, which it does at least hourly while its browser runs. */
  heardAt?: string;
  /** Why some of its work is not here: it is being taken in, its files have not all arrived, or they cannot be read. */
  waiting?: 'taking-in' | 'on-its-way' | 'damaged' | 'newer-version';
  /** Whether it has said that it has all that this computer has written. */
  hasAllOfOurs: boolean;
}

/** The kept files travel beside the rows, and are counted while they do. */
export interface FilesStatus {
  /** Rows name them, and they have not arrived. */
  awaited: number;
  /** No computer's folder has them yet. */
  unsent: number;
  /** Why they cannot be read or written now, as a sentence. */
  problem?: string;
}

/** How things stand after one round of sync. */
export interface SyncStatus {
  computerId: string;
  others: OtherComputer[];
  /** This library has changes that are not in the folder yet. */
  hasUnsent: boolean;
  /** From 0 to 1, while much is being taken in or written. */
  progress?: number;
  /** Why the folder cannot be used now, as a sentence. */
  problem?: string;
  files?: FilesStatus;
  /** The name of the computer that removed this one. Nothing is read or written until the user joins again. */
  removedBy?: string;
  /** What was last put right without the user: files that had gone were written again, or this profile was a copy. */
  mended?: { what: 'refilled' | 'copied'; at: string };
}
