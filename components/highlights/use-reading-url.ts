import { watchReadingUrl } from '@/lib/browser/reading-url';
import { useStored } from '../library/use-stored';

const readingUrl = { watch: watchReadingUrl };

/** The address of the tab beside the panel. It gives nothing at first. */
export function useReadingUrl(): string | undefined {
  return useStored(readingUrl);
}
