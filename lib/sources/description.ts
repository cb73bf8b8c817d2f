import type { Csl } from '@/lib/model/source';
import { plainText } from './plain-text';

/** What one family of tags says about a page. A page may refresh one family and leave another stale. */
export interface Description {
  csl: Partial<Csl>;
  /** The page that the tags say they describe. */
  url?: string;
}

/** Longer than any title. Some sites put a whole article into a tag. */
const MAX_FIELD_LENGTH = 1000;

export function tidyText(text: string): string {
  return text.replace(/\s+/g, ' ').trim().slice(0, MAX_FIELD_LENGTH);
}

/** Publishing systems often escape a value once too often, or leave their markup in it. */
export const readField = (value: string): string => plainText(tidyText(value));
