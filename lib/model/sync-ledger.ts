/** The rows that changed between two revisions of this library, as files in the synced folder. */
export interface WrittenSegment {
  from: number;
  to: number;
  /** Random, and in the name of each of its files. */
  token: string;
  /** Of its parts. */
  sizes: number[];
  /** It was read in one go, so it cannot hold both a row and that row's tombstone. */
  isOfOneMoment: boolean;
}

/** What this library knows of the synced folder. */
export interface SyncLedger {
  computerId: string;
  /** Random. It begins again, from revision 0, when the folder has lost the first segment. */
  series: string;
  /** Each begins where the one before ends, or earlier. */
  segments: WrittenSegment[];
  /** Of a segment that is replaced, and stays a while for readers that have all before it. */
  spareToken?: string;
  /** Of the segments that this library has begun to write. Any other in its folder was written by a copy of it. */
  tokens: string[];
  /** By series, the revision up to which another computer's rows have been taken in. */
  takenIn: Record<string, number>;
  /** By id, each other computer's name. */
  names: Record<string, string>;
  /** The computers that the user has removed here. */
  removed: string[];
  /** The ids that this library has had before. */
  formerIds: string[];
  /** The segments may hold words that have since been erased. */
  holdsErased?: boolean;
  removedBy?: string;
  mended?: { what: 'refilled' | 'copied'; at: string };
}
