import { Spline } from 'lucide-preact';
import type { JSX } from 'preact';
import { placeName, placeOf } from '@/lib/model/filing';
import { getCapture } from '@/lib/store/queries/captures';
import { ModelWritten } from '../ask/ModelWritten';
import { ConnectDialog } from '../connections/ConnectDialog';
import { ConnectionList } from '../connections/ConnectionList';
import { QuoteWords } from '../feed/QuoteWords';
import { SourceLine } from '../feed/SourceLine';
import { RegionImage } from '../images/RegionImage';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';
import { SourceTag } from '../sources/SourceTag';
import { Button } from '../ui/Button';
import { Dialog, openDialog } from '../ui/Dialog';
import { Time } from '../ui/Time';
import { WeightLabel } from '../ui/WeightLabel';

export function showFullText(id: string): void {
  openDialog(<CaptureDialog id={id} />);
}

function CaptureDialog({ id }: { id: string }): JSX.Element | null {
  const desk = useDesk();
  const capture = useQuery(() => getCapture(id), [id]);
  if (!capture) return null;
  const place = placeOf(desk, capture);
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
