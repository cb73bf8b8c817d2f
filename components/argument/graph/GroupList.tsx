import type { JSX } from 'preact';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { WeightLabel } from '@/components/cards/WeightLabel';
import type { Group } from '@/lib/argument/graph/groups';
import { counted, excerpt } from '@/lib/text/excerpt';
import { ConnectionList } from '../connections/ConnectionList';
import { showFullText } from './CaptureDialog';

interface Props {
  groups: Group[];
  isOpen: Map<string, boolean>;
  onToggle(id: string): void;
}

function CaptureList({ captures }: Pick<Group, 'captures'>): JSX.Element {
  return (
    <ul class="plain-list">
      {captures.map((capture) => (
        <li key={capture.id} class="listed-capture" data-capture-id={capture.id}>
          <button
            type="button"
            class="row-button"
            dir="auto"
            aria-haspopup="dialog"
            onClick={() => showFullText(capture.id)}
          >
            <WeightLabel weight={capture.weight} />{' '}
            <QuoteWords capture={capture} text={excerpt(capture.text || capture.title, 200)} />
          </button>
          <ConnectionList captureId={capture.id} onShow={showFullText} />
        </li>
      ))}
    </ul>
  );
}

/** The graph's groups, captures and connections as nested lists, which a screen reader can walk. */
export function GroupList({ groups, isOpen, onToggle }: Props): JSX.Element {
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
                <GroupList groups={inner} isOpen={isOpen} onToggle={onToggle} />
              ) : (
                <CaptureList captures={captures} />
              ))}
          </details>
        </li>
      ))}
    </ul>
  );
}
