import type { Csl, WorkNotice } from './source';

/** What a DOI's registry says of a work. */
export interface RegistryRecord {
  csl: Csl;
  notices: WorkNotice[];
}

/** How one source stands with the registries. It belongs to this computer. */
export interface LookUp {
  /** The source's. */
  id: string;
  /** While it is in the queue: who put it there. */
  waitsFor?: 'user' | 'setting';
  /** When a registry last gave no answer about it. */
  failedAt?: number;
  /** What was last sent, and when. */
  asked?: { question: string; at: number };
  /** The DOI of the record that was last taken, by which a look-up that the user has undone is known. */
  taken?: string;
  /** A record that was found, and does not agree with the page well enough to be taken unseen. */
  offer?: RegistryRecord;
}
