import type { Weight } from '@/lib/model/weight';

/** What the panel should show when it is opened from elsewhere. */
export type PanelIntent =
  | { show: 'new-subtopic' }
  | { show: 'new-claim' }
  | { show: 'paste' }
  | { show: 'current' }
  | { show: 'ask' }
  | { show: 'capture' | 'correction'; captureId: string };

/** How an action ended. A site can see its toast, so it names themes, weights and counts, and never a quote. */
export interface Notice {
  title: string;
  detail?: string;
  weight?: Weight;
  failed?: boolean;
  /** A button that opens the panel. */
  offer?: { label: string; intent: PanelIntent };
  /** A button that starts Capture region, for words that cannot be selected. */
  offersRegion?: boolean;
}

export interface Toast extends Notice {
  durationMs: number;
  /** An extension page to show inside the toast, for what the site must not see. */
  frameUrl?: string;
}
