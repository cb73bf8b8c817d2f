import { type Linkable, linkToWords } from '@/lib/documents/web/text-fragment';
import type { LocatorOf } from '@/lib/model/locator';

/** The part of an address that every viewer of PDFs takes for a page, and the standard that says so. */
export function pageFragment({
  page,
}: Pick<LocatorOf<'pdf'>, 'page'>): { conformsTo: string; value: string } | undefined {
  return page ? { conformsTo: 'http://tools.ietf.org/rfc/rfc3778', value: `page=${page}` } : undefined;
}

/** A quote from the browser's own viewer has no page, and is sought by its words. */
export function linkToPage(passage: Linkable<LocatorOf<'pdf'>>): string {
  const fragment = pageFragment(passage.locator);
  return fragment ? `${passage.url.split('#')[0]}#${fragment.value}` : linkToWords(passage);
}
