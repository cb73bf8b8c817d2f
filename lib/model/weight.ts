export const WEIGHTS = ['green', 'orange', 'red', 'neutral'] as const;
export type Weight = (typeof WEIGHTS)[number];

export const WEIGHT_WORDS: Record<Weight, string> = {
  green: 'Supporting',
  orange: 'Counter-argument',
  red: 'Strong objection',
  neutral: 'Highlight',
};

/** Shown wherever a weight is chosen, so that nobody has to guess between the two that speak against. */
export const WEIGHT_MEANINGS: Record<Weight, string> = {
  green: 'Evidence for your view.',
  orange: 'Another view or a doubt, which you should weigh.',
  red: 'If this is right, your view fails. You must answer it.',
  neutral: 'A definition or background, with no verdict.',
};

/** Other programs read these words in exported files, so they do not follow the screens. */
export const WEIGHT_WORDS_IN_FILES: Record<Weight, string> = {
  green: 'Supports',
  orange: 'Counters',
  red: 'Objects',
  neutral: 'Not rated',
};

/** Outlines on a 16 by 16 grid, so that a weight can be told without its colour. */
export const WEIGHT_SHAPES: Record<Weight, string> = {
  green: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11Z',
  orange: 'M8 2.5 14 13H2Z',
  red: 'M3 3h10v10H3Z',
  neutral: 'M8 2 14 8l-6 6-6-6Z',
};
