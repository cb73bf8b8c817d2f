import { Spline } from 'lucide-preact';
import type { JSX } from 'preact';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { RegionImage } from '@/components/cards/RegionImage';
import { SourceLine } from '@/components/cards/SourceLine';
import { SourceTag } from '@/components/cards/SourceTag';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Time } from '@/components/ui/Time';
import { placeName, placeOf } from '@/lib/model/filing';
import { getCapture } from '@/lib/store/queries/captures';
import { ConnectDialog } from '../connections/ConnectDialog';
import { ConnectionList } from '../connections/ConnectionList';

export function showFullText(id: string): void {
  openDialog(<CaptureDialog id={id} />);
}

function CaptureDialog({ id }: { id: string }): JSX.Element | null {
  const activeFiling = useActiveFiling();
  const capture = useQuery(() => getCapture(id), [id]);
  if (!capture) return null;
  const place = placeOf(activeFiling, capture);
  return (
    <Dialog title={place ? placeName(place) : 'Capture'}>
      <div class="row small quiet">
        <WeightLabel weight={capture.weight} />
        <span class="grow">
          <Time time={capture.createdAt} />
        </span>
        <Button look="ghost" icon={Spline} onClick={() => openDialog(<ConnectDialog from={capture} />)}>
          Connect…
        </Button>
      </div>
      {capture.modelWritten && <ModelWritten />}
      {capture.kind === 'region' && <RegionImage capture={capture} />}
      <blockquote class="reading" dir="auto">
        <QuoteWords capture={capture} />
      </blockquote>
      <div class="row small quiet">
        <SourceTag capture={capture} />
        <SourceLine capture={capture} />
      </div>
      <ConnectionList captureId={id} onShow={showFullText} />
    </Dialog>
  );
}
