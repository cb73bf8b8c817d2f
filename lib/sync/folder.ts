// The synced folder as sync sees it. Each computer has a folder of its own in it, and writes nowhere else.

/** A file directly in a computer's folder. */
export interface FolderFile {
  computerId: string;
  /** As it is on disk, so perhaps with what a folder service adds to a conflicted copy. */
  name: string;
  size: number;
  /** In milliseconds since 1970. Only a change in it means anything, since it may come from another clock. */
  changedAt: number;
}

export type FileAt = Pick<FolderFile, 'computerId' | 'name'>;

/** A call rejects, with a sentence for the user, when the folder as a whole cannot be used for it. */
export interface SyncFolder {
  list(): Promise<FolderFile[]>;
  /** Nothing where the file is gone, cut short or fails its checksum. */
  read(file: FileAt): Promise<string | undefined>;
  /** The file appears whole or not at all, and is on disk when this resolves. Gives its size there. */
  write(file: FileAt, text: string): Promise<number>;
  /** A file that is gone already is no fault. */
  delete(files: FileAt[]): Promise<void>;
  /** Deletes a computer's folder. Its kept files pass to the heir. */
  dissolve(computerId: string, heirId: string): Promise<void>;
}

export const COMPUTER_ID = /^computer_[a-z\d]{12}$/;
