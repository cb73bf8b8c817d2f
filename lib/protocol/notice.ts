import type { Weight } from '@/lib/model/weight';

/** What the panel should show when it is opened from elsewhere. */
export type PanelIntent =
  | { show: 'new-subtopic' }
  | { show: 'new-claim' }
  | { show: 'paste' }
  | { show: 'current' }
  | { show: 'ask' }
  | { show: 'capture' | 'correction'; captureId: string };

/** What a toast can offer to do without the panel. Its ids are random, and only the page that is offered them knows them. */
export type PageOffer =
  | { does: 'region' }
  | { does: 'note'; captureId: string }
  | { does: 'undo'; groupId: string }
  | { does: 'hide-bar'; onlyHere?: boolean };

/** A note's box is asked for, can be typed in, or is closed. */
export type NoteStage = 'coming' | 'ready' | 'gone';

/** How an action ended. A site can see its toast, so it names themes, weights and counts, and never a quote. */
export interface Notice {
  title: string;
  detail?: string;
  weight?: Weight;
  failed?: boolean;
  /** A button that opens the panel. */
  offer?: { label: string; intent: PanelIntent };
  pageOffers?: PageOffer[];
}

export interface Toast extends Notice {
  durationMs: number;
  /** An extension page to show inside the toast, for what the site must not see. */
  frameUrl?: string;
}
