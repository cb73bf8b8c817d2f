import type { JSX } from 'preact';
import { SourceBadge } from '@/components/cards/SourceBadge';
import type { Source } from '@/lib/model/source';
import { authorYear, titleOf, whereOf } from '@/lib/sources/citation';
import { capturesOfSource } from '@/lib/store/queries/sources';
import { useQuery } from '../library/use-query';
import { WeightTally } from './WeightTally';

/** A source in two lines, with the weights of its captures in one session or in all. */
export function SourceRow({ source, sessionId }: { source: Source; sessionId?: string }): JSX.Element {
  const captures = useQuery(() => capturesOfSource(source.id, sessionId), [source.id, sessionId]);
  return (
    <span class="source-row grow">
      <span class="source-row-title truncate" dir="auto">
        {titleOf(source)}
      </span>
      <span class="row small quiet">
        <SourceBadge kind={source.kind} />
        <span class="grow truncate">{[authorYear(source.csl), whereOf(source.csl)].filter(Boolean).join(' · ')}</span>
        {captures?.length === 0 ? 'No captures' : <WeightTally captures={captures ?? []} />}
      </span>
    </span>
  );
}
