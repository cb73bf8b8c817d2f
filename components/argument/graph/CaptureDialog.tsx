import { Spline, Target } from 'lucide-preact';
import type { JSX } from 'preact';
import { QuoteCard } from '@/components/cards/QuoteCard';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Time } from '@/components/ui/Time';
import { placeName, placeOf } from '@/lib/model/filing';
import { getCapture } from '@/lib/store/queries/captures';
import { BearingList } from '../claims/BearingList';
import { askToAttach } from '../claims/claim-dialogs';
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
      <div class="row wrap">
        <Button icon={Spline} onClick={() => openDialog(<ConnectDialog from={capture} />)}>
          Connect…
        </Button>
        <Button icon={Target} onClick={() => askToAttach([capture])}>
          Attach to a claim…
        </Button>
      </div>
      <QuoteCard capture={capture}>
        <WeightLabel weight={capture.weight} />
        <Time time={capture.createdAt} />
      </QuoteCard>
      {place && <BearingList captureId={id} />}
      <ConnectionList captureId={id} onShow={showFullText} />
    </Dialog>
  );
}
