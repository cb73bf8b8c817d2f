import type { JSX } from 'preact';
import { NoticeBadge, SourceBadge } from '@/components/cards/SourceBadge';
import type { Source } from '@/lib/model/source';
import { authorYear, titleOf, whereOf } from '@/lib/sources/citation';
import { countPassages } from '@/lib/sources/store/filed-sources';
import { capturesOfSource } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { useQuery } from '../library/use-query';
import { StandingMark } from './standing';
import { WeightTally } from './WeightTally';

export const linkToSource = (id: string): string => `#sources/${encodeURIComponent(id)}`;

/** A source in two lines, with the weights of its captures in one session or in all. */
export function SourceRow({ source, sessionId }: { source: Source; sessionId?: string }): JSX.Element {
  const captures = useQuery(() => capturesOfSource(source.id, sessionId), [source.id, sessionId]);
  const passages = useQuery(() => countPassages(source.id, sessionId), [source.id, sessionId]);
  return (
    <span class="source-row grow">
      <span class="source-row-title truncate" dir="auto">
        {titleOf(source)}
      </span>
      <span class="row small quiet">
        <SourceBadge kind={source.kind} />
        <NoticeBadge source={source} />
        <span class="grow truncate">{[authorYear(source.csl), whereOf(source.csl)].filter(Boolean).join(' · ')}</span>
        {!!passages && <span>{counted(passages, 'passage')}</span>}
        {captures?.length === 0 ? passages === 0 && 'No captures' : <WeightTally captures={captures ?? []} />}
        <StandingMark source={source} />
      </span>
    </span>
  );
}
