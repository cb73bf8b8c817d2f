// What a page hands over for its copy: all that its reader can see, as a flat list in which an element opens and closes.
// `<p>Naps <b>help</b></p>` is [{ tag: 'p', as: 'p' }, 'Naps ', { tag: 'b', as: 'b' }, 'help', null, null].

import type { Capture, Quote } from '@/lib/model/capture';

export interface SnapshotElement {
  /** Its name in the page, by which the article is told from the rest. */
  tag: string;
  /** Its name in the copy, where it must read the same without the page's styles. */
  as: string;
  attributes?: Record<string, string>;
  /** It is a note or its marker, which no quote of the sentence around it has. */
  isNote?: true;
  /** It stands for something that the reader saw and a copy cannot have, so the words around it are not read on. */
  isHole?: true;
  /** Of a formula. */
  mathml?: string;
}

export type SnapshotToken = string | SnapshotElement | null;

/** A page hands its snapshot over in parts, since writing one long message would hold it up. */
export interface SnapshotPart {
  tokens: SnapshotToken[];
  /** The last part has this. */
  end?: {
    language: string;
    isRightToLeft: boolean;
    /** The page goes on beyond the limit. */
    isCut: boolean;
    /** An editor on it has words, which a quote may have too. */
    hasTyping: boolean;
    /** A paragraph or more of it is in shadow roots. */
    hasShadowText: boolean;
  };
}

export type Snapshot = NonNullable<SnapshotPart['end']> & { url: string; tokens: SnapshotToken[] };

/** A capture or claim that has just been saved from a page, and its step of Undo. */
export type CopyCause = Pick<Capture, 'id' | 'sourceId' | 'url' | 'title' | 'text' | 'anchor' | 'locator' | 'doubt'> & {
  modelWritten?: boolean;
  groupId?: string;
};

export function causeOf(quote: Quote, { id, sourceId }: Pick<Capture, 'id' | 'sourceId'>, groupId?: string): CopyCause {
  const { text, anchor, locator, doubt, modelWritten, metadata } = quote;
  return {
    id,
    sourceId,
    groupId,
    text,
    anchor,
    locator,
    doubt,
    modelWritten,
    url: metadata.url,
    title: metadata.title,
  };
}

export interface CopyRequest {
  /** All from one page. */
  causes: [CopyCause, ...CopyCause[]];
  /** The page, and then those of its frames that were quoted. */
  snapshots: [Snapshot, ...Snapshot[]];
}
