import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { canOpen, openSource } from '@/lib/documents/browser/kinds';
import type { Capture } from '@/lib/model/capture';
import { shownTitle } from '@/lib/sources/citation';
import { getSource } from '@/lib/store/queries/sources';
import { Marked } from './Marked';

/** Empty until its record has been read, so that a title which the user has corrected never shows. */
export function useTitleOf(capture: Capture): string {
  const found = useQuery(async () => ({ source: await getSource(capture.sourceId) }), [capture.sourceId]);
  return found || !capture.sourceId ? shownTitle(capture, found?.source) || capture.url || 'No source' : '';
}

export function SourceLine({ capture }: { capture: Capture }): JSX.Element {
  const { url } = capture;
  const title = useTitleOf(capture) || '\u00a0';
  if (!canOpen(capture))
    return (
      <span class="card-source truncate">
        <Marked text={title} />
      </span>
    );
  return (
    <a
      class="card-source truncate"
      dir="auto"
      href={url}
      title={`${title}\n${url}`}
      onClick={(event) => {
        event.preventDefault();
        void openSource(capture);
      }}
    >
      <Marked text={title} />
    </a>
  );
}
