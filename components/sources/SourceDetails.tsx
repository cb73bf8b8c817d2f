import { ArrowLeft } from 'lucide-preact';
import type { JSX } from 'preact';
import { CaptureCard } from '@/components/capture/feed/CaptureCard';
import { PrivateNotes } from '@/components/cards/PrivateNotes';
import { TagChips } from '@/components/cards/TagChips';
import { sourcesTag } from '@/components/library/feed-state';
import type { Capture } from '@/lib/model/capture';
import type { Source } from '@/lib/model/source';
import { titleOf } from '@/lib/sources/citation';
import { capturesOfSource } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { useQuery } from '../library/use-query';
import { VirtualList } from '../ui/VirtualList';
import { OfferedRecord, useOfferedRecord } from './look-up/looking-up';
import { LikelyDoubles } from './MergeDialog';
import { SourceActions } from './SourceActions';
import { MergedRecords, SourceAddresses } from './SourceAddresses';
import { SourceCopies } from './SourceCopies';
import { SourceFacts } from './SourceFacts';
import { SourceThemes } from './SourceThemes';
import { SourceNotices, StandingMark } from './standing';
import { WeightTally } from './WeightTally';

interface Props {
  source: Source;
  doubles: Source[];
  sessionId?: string;
}

/** In a narrow window the details stand in the list's place, and make way for it. */
function filterSources(tag: string | undefined): void {
  sourcesTag.value = tag;
  if (tag && !document.querySelector('.sources-index')?.checkVisibility()) location.hash = '#sources';
}

export function SourceDetails({ source, doubles, sessionId }: Props): JSX.Element {
  const offer = useOfferedRecord(source);
  const captures = useQuery(() => capturesOfSource(source.id, sessionId), [source.id, sessionId]) ?? [];

  const record = (
    <div key="record" class="source-record stack">
      <a class="row sources-back" href="#sources">
        <ArrowLeft aria-hidden />
        Sources
      </a>
      <h2 dir="auto">{titleOf(source)}</h2>
      <StandingMark source={source} withWords />
      <SourceNotices source={source} />
      <SourceActions source={source} />
      <TagChips tags={source.tags} chosen={sourcesTag.value} onPick={filterSources} />
      {offer && <OfferedRecord source={source} offer={offer} />}
      <LikelyDoubles source={source} doubles={doubles} />
      <PrivateNotes subject={{ sourceId: source.id }} />
      <SourceFacts source={source} />
      <SourceCopies source={source} />
      <SourceThemes source={source} sessionId={sessionId} />
      <SourceAddresses source={source} />
      <MergedRecords source={source} />
      <div class="row source-captures-heading">
        <h3 class="grow">
          {counted(captures.length, 'capture')}
          {sessionId && ' in this session'}
        </h3>
        <WeightTally captures={captures} />
      </div>
    </div>
  );

  return (
    <section class="source-details" aria-label="Source details">
      {/* The record scrolls with its captures, and stays mounted so that a note being typed is never lost. */}
      <VirtualList data={[undefined, ...captures]} keepMounted={[0]}>
        {(capture: Capture | undefined) =>
          capture ? (
            <div key={capture.id} class="card-slot">
              <CaptureCard capture={capture} />
            </div>
          ) : (
            record
          )
        }
      </VirtualList>
    </section>
  );
}
