import { ArrowLeft } from 'lucide-preact';
import type { JSX } from 'preact';
import { CaptureCard } from '@/components/capture/feed/CaptureCard';
import { PrivateNotes } from '@/components/capture/notes/PrivateNotes';
import type { Capture } from '@/lib/model/capture';
import type { Source } from '@/lib/model/source';
import { titleOf } from '@/lib/sources/citation';
import { capturesOfSource } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { useQuery } from '../library/use-query';
import { VirtualList } from '../ui/VirtualList';
import { SourceActions } from './SourceActions';
import { SourceAddresses } from './SourceAddresses';
import { SourceFacts } from './SourceFacts';
import { WeightTally } from './WeightTally';

export function SourceDetails({ source, sessionId }: { source: Source; sessionId?: string }): JSX.Element {
  const captures = useQuery(() => capturesOfSource(source.id, sessionId), [source.id, sessionId]) ?? [];

  const record = (
    <div key="record" class="source-record stack">
      <a class="row sources-back" href="#sources">
        <ArrowLeft aria-hidden />
        Sources
      </a>
      <h2 dir="auto">{titleOf(source)}</h2>
      <SourceActions source={source} />
      <PrivateNotes subject={{ sourceId: source.id }} />
      <SourceFacts source={source} />
      <SourceAddresses source={source} />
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
