export const CATEGORIES = ['critique', 'factuality', 'sycophancy', 'bias'] as const;
export type Category = (typeof CATEGORIES)[number];

export const CATEGORY_WORDS: Record<Category, string> = {
  critique: 'Critique',
  factuality: 'Factuality',
  sycophancy: 'Sycophancy',
  bias: 'Bias',
};
