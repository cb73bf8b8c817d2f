import { Flag, Tag } from 'lucide-preact';
import type { JSX } from 'preact';
import { BearingList } from '@/components/argument/claims/BearingList';
import { ConnectionList } from '@/components/argument/connections/ConnectionList';
import { LinkHandle } from '@/components/argument/connections/LinkHandle';
import { changeWeight } from '@/components/cards/change-weight';
import { citedQuotesOf, copyCitedQuotes } from '@/components/cards/cited-quote';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { PrivateNotes } from '@/components/cards/PrivateNotes';
import { QuoteGrip } from '@/components/cards/QuoteGrip';
import { quoteHandle, useCitedQuotes } from '@/components/cards/quote-handle';
import { RegionImage } from '@/components/cards/RegionImage';
import { SourceLine } from '@/components/cards/SourceLine';
import { SourceTag } from '@/components/cards/SourceTag';
import { CaptureTags } from '@/components/cards/TagChips';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { useActiveFiling } from '@/components/library/active-filing';
import { selectedIds } from '@/components/library/selection';
import { useQuery } from '@/components/library/use-query';
import { TagPopover } from '@/components/tags/tag-editors';
import { ActionItems } from '@/components/ui/actions';
import { Boundary } from '@/components/ui/Boundary';
import { Button, IconButton } from '@/components/ui/Button';
import { Menu } from '@/components/ui/Menu';
import { Time } from '@/components/ui/Time';
import type { Capture } from '@/lib/model/capture';
import { placeName, placeOf } from '@/lib/model/filing';
import { WEIGHT_WORDS } from '@/lib/model/weight';
import { filingOf } from '@/lib/store/queries/filing';
import { CorrectionNote } from '../corrections/CorrectionNote';
import { DriftNote } from '../highlights/DriftNote';
import { captureActions } from './capture-actions';
import { QuoteText } from './QuoteText';
import { showCapture } from './show-capture';
import { copyTicked, tickedQuotes } from './ticked-quotes';
import { WeightItems } from './WeightItems';
import '@/components/cards/card.css';

interface Props {
  capture: Capture;
  isSought?: boolean;
  /** Where cards can be ticked. `asRange` is true on a Shift-click. */
  onTick?(asRange: boolean): void;
}

function CardActions({ capture }: { capture: Capture }): JSX.Element {
  const { connect, flag, remove, using, filing } = captureActions(capture, useActiveFiling().session.id);
  return (
    <div class="card-actions">
      <QuoteGrip />
      <LinkHandle capture={capture} onClick={connect.run} />
      <TagPopover
        table="captures"
        ids={[capture.id]}
        trigger={(props) => <IconButton icon={Tag} label="Tags" {...props} />}
      />
      <IconButton icon={Flag} label="Flag" aria-pressed={capture.flagged} onClick={flag.run} />
      <IconButton icon={remove.icon} label={remove.label} onClick={remove.run} />
      <Menu label="More actions">
        <ActionItems actions={using} />
        <hr />
        <ActionItems actions={filing} />
      </Menu>
    </div>
  );
}

/** Where a result from outside the active session is filed. */
function OtherSession({ capture }: { capture: Capture }): JSX.Element | null {
  const filing = useQuery(() => filingOf(capture.sessionId), [capture.sessionId]);
  const place = filing && placeOf(filing, capture);
  if (!place) return null;
  return (
    <span title={`In the session ${filing.session.name}, under ${placeName(place)}`}>
      <bdi class="other-session">{filing.session.name}</bdi> {placeName(place)}
    </span>
  );
}

function Card({ capture, isSought, onTick }: Props): JSX.Element {
  const { id, weight } = capture;
  const place = placeOf(useActiveFiling(), capture);
  const quotes = useCitedQuotes(capture);
  const isTicked = !!onTick && selectedIds.value.has(id);
  const handle = isTicked
    ? quoteHandle(tickedQuotes.value, copyTicked)
    : quoteHandle(quotes, async () => copyCitedQuotes(await citedQuotesOf([capture])));
  return (
    <article
      {...handle}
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
            checked={isTicked}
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
          <WeightItems current={weight} onPick={(picked) => changeWeight(id, picked, { isQuiet: true })} />
        </Menu>
        <span class="grow truncate">{place ? placeName(place) : <OtherSession capture={capture} />}</span>
        {capture.flagged && <Flag class="card-flag" role="img" aria-label="Flagged" />}
        <CardActions capture={capture} />
      </header>
      {capture.modelWritten && <ModelWritten />}
      {capture.kind === 'region' ? <RegionImage capture={capture} /> : <QuoteText capture={capture} />}
      <CorrectionNote capture={capture} />
      <DriftNote capture={capture} />
      <CaptureTags capture={capture} />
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

/** One damaged row costs its own card, and never the list that it is in. */
export function CaptureCard(props: Props): JSX.Element {
  return (
    <Boundary name="This capture" retryOn={props.capture}>
      <Card {...props} />
    </Boundary>
  );
}
