import { watchReadingUrl } from '@/lib/documents/browser/reading-url';
import { useStored } from './use-stored';

const readingUrl = { watch: watchReadingUrl };

/** The address of the tab beside the panel. It gives nothing at first. */
export function useReadingUrl(): string | undefined {
  return useStored(readingUrl);
}
