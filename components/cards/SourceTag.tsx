import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { pagesOf } from '@/lib/documents/kinds';
import type { Capture } from '@/lib/model/capture';
import { WORK_OF } from '@/lib/model/source';
import { authorYear } from '@/lib/sources/citation';
import { isListed } from '@/lib/sources/standing';
import { getSource } from '@/lib/store/queries/sources';
import { NoticeBadge, SourceBadge } from './SourceBadge';

/** On a card: the badge, then author, year, version and page as far as they are known. */
export function SourceTag({ capture }: { capture: Capture }): JSX.Element | null {
  const source = useQuery(() => getSource(capture.sourceId), [capture.sourceId]);
  if (!source) return null;
  const tag = [authorYear(source.csl), capture.version, pagesOf(capture)].filter(Boolean).join(', ');
  // A work that was first seen on its publisher's page, or in a bibliography, may be quoted from its file.
  const kind =
    (source.kind === 'web' || isListed(source, ['bibliography'])) && capture.anchor?.fingerprint
      ? WORK_OF[capture.locator.kind].kind
      : source.kind;
  return (
    <>
      <SourceBadge kind={kind} />
      <NoticeBadge source={source} />
      {tag && (
        <bdi class="source-tag clamped" title={tag}>
          {tag}
        </bdi>
      )}
    </>
  );
}
