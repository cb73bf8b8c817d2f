import type { PageReading, Turn } from '@/lib/model/critique/reading';
import { elementText } from './quote/element-text';

/** A turn with the way back to the page. */
export type TurnInPage = Omit<Turn, 'id'> & { elements: Element[] };

export type ReadTurns = Omit<PageReading, 'metadata' | 'turns'> & { turns: TurnInPage[] };

const BOILERPLATE =
  'nav, [role=navigation], [role=banner], [role=contentinfo], body > header, body > footer, body > aside';

/** It takes too much sooner than too little, since an extractor of articles loses answers without a word. */
export function readPageText(): ReadTurns {
  const [main, another] = [...document.querySelectorAll('main, [role=main]')].filter((each) => each.checkVisibility());
  const root = main && !another && elementText(main) ? main : document.body;
  const turns = root ? [{ role: 'page' as const, elements: [root], text: elementText(root, BOILERPLATE) }] : [];
  return { turns };
}
