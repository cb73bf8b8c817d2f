import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { shownUrl } from '@/lib/browser/reading-url';
import { isPanelUrl } from '@/lib/browser/tabs';
import { pageKey } from '@/lib/model/page-key';
import { publisherUrl } from '@/lib/store/queries/proxies';
import { filter, narrow } from '../feed/feed-state';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';
import { useReadingUrl } from './use-reading-url';

/** While it is on, the feed follows the reader from page to page. */
export function ThisPageFilter(): JSX.Element | null {
  const tabUrl = useReadingUrl();
  const url = useQuery(async () => publisherUrl(await shownUrl(tabUrl ?? '')), [tabUrl]);
  const key = url ? pageKey(url) : undefined;
  const isOn = filter.value.pageKey !== undefined;

  useEffect(() => {
    if (isOn && key && key !== filter.value.pageKey) narrow({ pageKey: key });
  }, [isOn, key]);

  // The workspace fills its tab, so no page is beside it.
  if (!isPanelUrl(location.href)) return null;
  return (
    <Button aria-pressed={isOn} disabled={!key && !isOn} onClick={() => narrow({ pageKey: isOn ? undefined : key })}>
      This page
    </Button>
  );
}
