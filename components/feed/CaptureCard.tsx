import { Flag } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { placeName, placeOf } from '@/lib/model/filing';
import { WEIGHT_WORDS } from '@/lib/model/weight';
import { setWeight } from '@/lib/store/commands/captures';
import { ModelWritten } from '../ask/ModelWritten';
import { BearingList } from '../claims/BearingList';
import { ConnectionList } from '../connections/ConnectionList';
import { CorrectionNote } from '../corrections/CorrectionNote';
import { DriftNote } from '../highlights/DriftNote';
import { RegionImage } from '../images/RegionImage';
import { useDesk } from '../library/desk';
import { perform } from '../library/perform';
import { PrivateNotes } from '../notes/PrivateNotes';
import { OtherSession } from '../search/OtherSession';
import { SourceTag } from '../sources/SourceTag';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { Time } from '../ui/Time';
import { WeightLabel } from '../ui/WeightLabel';
import { CardActions } from './CardActions';
import { QuoteText } from './QuoteText';
import { SourceLine } from './SourceLine';
import { selectedIds } from './selection';
import { showCapture } from './show-capture';
import { WeightItems } from './WeightItems';
import './card.css';

interface Props {
  capture: Capture;
  isSought?: boolean;
  /** Where cards can be ticked. `asRange` is true on a Shift-click. */
  onTick?(asRange: boolean): void;
}

export function CaptureCard({ capture, isSought, onTick }: Props): JSX.Element {
  const { id, weight } = capture;
  const place = placeOf(useDesk(), capture);
  return (
    <article
      class={isSought ? 'card sought' : 'card'}
      tabIndex={-1}
      data-capture-id={id}
      data-session-id={capture.sessionId}
      data-weight={weight}
    >
      <header class="row">
        {onTick && place && (
          <input
            type="checkbox"
            class="card-tick"
            aria-label="Select"
            checked={selectedIds.value.has(id)}
            onClick={({ shiftKey }) => onTick(shiftKey)}
          />
        )}
        <Menu
          label="Weight"
          trigger={(props) => (
            <Button look="ghost" class="card-weight" aria-label={`Weight: ${WEIGHT_WORDS[weight]}`} {...props}>
              <WeightLabel weight={weight} />
            </Button>
          )}
        >
          <WeightItems current={weight} onPick={(picked) => perform(setWeight([id], picked))} />
        </Menu>
        <span class="grow truncate">{place ? placeName(place) : <OtherSession capture={capture} />}</span>
        {capture.flagged && <Flag class="card-flag" role="img" aria-label="Flagged" />}
        <CardActions capture={capture} />
      </header>
      {capture.modelWritten && <ModelWritten />}
      {capture.kind === 'region' ? <RegionImage capture={capture} /> : <QuoteText capture={capture} />}
      <CorrectionNote capture={capture} />
      <DriftNote capture={capture} />
      <PrivateNotes subject={{ captureId: id }} />
      {place && <BearingList captureId={id} />}
      <ConnectionList captureId={id} onShow={showCapture} />
      <footer class="row">
        <span class="row grow">
          <SourceTag capture={capture} />
          <SourceLine capture={capture} />
        </span>
        <Time time={capture.createdAt} />
      </footer>
    </article>
  );
}
