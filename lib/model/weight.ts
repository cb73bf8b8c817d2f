export const WEIGHTS = ['green', 'orange', 'red', 'neutral'] as const;
export type Weight = (typeof WEIGHTS)[number];

export const WEIGHT_WORDS: Record<Weight, string> = {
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
