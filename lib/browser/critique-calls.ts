import type { Anchor } from '@/lib/model/anchor';
import type { Quote } from '@/lib/model/capture';
import type { Finding, PaintedFinding } from '@/lib/model/critique/critique';
import type { PageReading, WordsInTurn } from '@/lib/model/critique/reading';
import type { TextEdit } from '@/lib/text/merge-text';
import type { Tab } from './tabs';

export interface CritiqueRequest {
  reading: PageReading;
  /** The turns to critique. The others are context. */
  turnIds: string[];
  /** The names in the page's graph so far. */
  knownConcepts: string[];
}

export interface CritiquePageCalls {
  ownFindings(): { findings: PaintedFinding[]; isWatched: boolean };
  /** The address of a frame that shows the finding's note. */
  offerFinding(id: string): string | null;
  /** Answers whether the page had nothing to read yet. */
  pageSettled(): boolean;
}

export interface CritiqueScreenCalls {
  /** What a tooltip's frame shows, once per token. */
  redeemFinding(token: string): Finding | null;
  readerFindings(): Finding[];
  critiqueChanged(tabId: number): void;
  /** The worker writes it, since the workspace may be closing. Gives the draft afterwards. */
  saveDraft(edit: TextEdit): string;
  readSelectionIn(tab: Tab): Quote | null;
}

/** What every document answers, through the script in a site's page or through its reader. */
export interface CritiqueFrameCalls {
  readPage(): PageReading;
  placeWords(wanted: WordsInTurn[]): (Anchor | null)[];
  seekWords(anchor: Anchor): boolean;
  refreshFindings(): boolean;
}
