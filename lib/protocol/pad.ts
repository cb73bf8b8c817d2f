/** In the order of the pad's buttons, 1 to 9. */
const BUTTON_ACTIONS = [
  'prev_theme',
  'cycle_subtopic',
  'next_theme',
  'review_last',
  'toggle_panel',
  'reserved',
  'capture_green',
  'capture_orange',
  'capture_red',
] as const;

/** The last two have no button and no key until the user gives them one. */
export const PAD_ACTIONS = [...BUTTON_ACTIONS, 'capture_neutral', 'add_note'] as const;
export type PadAction = (typeof PAD_ACTIONS)[number];

export function buttonOf(action: PadAction): number | undefined {
  return (BUTTON_ACTIONS as readonly PadAction[]).indexOf(action) + 1 || undefined;
}

export const ACTION_LABELS: Record<PadAction, string> = {
  prev_theme: 'Previous theme',
  cycle_subtopic: 'Next subtopic',
  next_theme: 'Next theme',
  review_last: 'Review last, or undo',
  toggle_panel: 'Open or close the panel',
  reserved: 'Make the selection the active claim',
  capture_green: 'Save as Supporting',
  capture_orange: 'Save as Counter-argument',
  capture_red: 'Save as Strong objection',
  capture_neutral: 'Highlight, with no verdict',
  add_note: 'Write a note',
};

export function isPadAction(name: unknown): name is PadAction {
  return PAD_ACTIONS.some((action) => action === name);
}

/** The chord of each action. An empty one means that the action has no key. */
export type Keybinds = Record<PadAction, string>;

export function actionForChord(keybinds: Keybinds, chord: string): PadAction | undefined {
  return PAD_ACTIONS.find((action) => keybinds[action] === chord);
}

/** Two triggers that report one action within this time saw the same press. `argus press` is the slowest of them. */
export const PAIRING_WINDOW_MS = 250;

/** What button 6 can be set to do. */
export type AssignableAction = Exclude<PadAction, 'reserved'>;

/** A selection's raw text. It travels with the press, in case the page is gone before its quote is read. */
export type PlainSelection = Record<'text' | 'url' | 'title', string>;

/** What the worker needs to tell which frame holds the selection that the user means. */
export interface FrameState {
  hasSelection: boolean;
  focusIsInChild: boolean;
  /** When the selection last changed here, or the user last clicked here. */
  touchedAt: number;
}
