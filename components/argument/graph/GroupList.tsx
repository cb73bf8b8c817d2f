import type { JSX } from 'preact';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { citedAs } from '@/lib/argument/graph/capture-scene';
import type { Group } from '@/lib/argument/graph/groups';
import type { Capture } from '@/lib/model/capture';
import type { Source } from '@/lib/model/source';
import { counted, excerpt } from '@/lib/text/excerpt';
import { ConnectionList } from '../connections/ConnectionList';
import { showFullText } from './CaptureDialog';

interface Props {
  groups: Group[];
  sources: ReadonlyMap<string, Source>;
  isOpen: Map<string, boolean>;
  onToggle(id: string): void;
}

export function ListedCapture({
  capture,
  source,
  label,
}: {
  capture: Capture;
  source?: Source;
  label?: JSX.Element;
}): JSX.Element {
  return (
    <li class="listed-capture" data-capture-id={capture.id}>
      <button
        type="button"
        class="row-button"
        dir="auto"
        aria-haspopup="dialog"
        onClick={() => showFullText(capture.id)}
      >
        {label ?? <WeightLabel weight={capture.weight} />}{' '}
        <QuoteWords capture={capture} text={excerpt(capture.text || capture.title, 200)} />{' '}
        <bdi class="small quiet">{citedAs(capture, source)}</bdi>
      </button>
      <ConnectionList captureId={capture.id} onShow={showFullText} />
    </li>
  );
}

/** The graph's groups, captures and connections as nested lists, which a screen reader can walk. */
export function GroupList({ groups, sources, isOpen, onToggle }: Props): JSX.Element {
  return (
    <ul class="plain-list">
      {groups.map(({ id, name, captures, groups: inner }) => (
        <li key={id}>
          <details
            open={isOpen.get(id)}
            onToggle={({ currentTarget }) => currentTarget.open !== isOpen.get(id) && onToggle(id)}
          >
            <summary>
              <bdi>{name}</bdi> <span class="small quiet">{counted(captures.length, 'capture')}</span>
            </summary>
            {isOpen.get(id) &&
              (inner.length > 0 ? (
                <GroupList groups={inner} sources={sources} isOpen={isOpen} onToggle={onToggle} />
              ) : (
                <ul class="plain-list">
                  {captures.map((capture) => (
                    <ListedCapture key={capture.id} capture={capture} source={sources.get(capture.sourceId ?? '')} />
                  ))}
                </ul>
              ))}
          </details>
        </li>
      ))}
    </ul>
  );
}
