import { useSignal } from '@preact/signals';
import { ArrowLeft, ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Popover } from '@/components/ui/Popover';
import { relationWords } from '@/lib/model/connection';
import { type Connected, connectionsOf } from '@/lib/store/queries/connections';
import { excerpt } from '@/lib/text/excerpt';
import { ConnectionEditor } from './ConnectionEditor';
import './connections.css';

const FIRST_FEW = 3;

const INCOMING: Record<string, string> = {
  supports: 'supported by',
  contradicts: 'contradicted by',
  extends: 'extended by',
};

type OnShow = (captureId: string) => unknown;

function ConnectionRow({ connection, other, onShow }: Connected & { onShow: OnShow }): JSX.Element {
  const isOutgoing = connection.toId === other.id;
  const words = (!isOutgoing && INCOMING[connection.relationship]) || relationWords(connection);
  return (
    <li class="row" data-relationship={connection.relationship}>
      <Popover
        label="Edit connection"
        class="relation-popover"
        trigger={(props) => (
          <Button look="ghost" class="connection-relation" title="Edit or remove this connection" {...props}>
            {isOutgoing ? (
              <ArrowRight role="img" aria-label="Outgoing" />
            ) : (
              <ArrowLeft role="img" aria-label="Incoming" />
            )}
            <bdi class="truncate">{words}</bdi>
          </Button>
        )}
      >
        {(close) => <ConnectionEditor connection={connection} close={close} />}
      </Popover>
      <Button look="link" class="connection-other" title={excerpt(other.text, 400)} onClick={() => onShow(other.id)}>
        <bdi class="truncate">
          <WithFormulas text={excerpt(other.text, 140) || other.title || 'Untitled'} of={other} />
        </bdi>
      </Button>
    </li>
  );
}

/** A capture's connections. `onShow` leads to the capture at the far end of one. */
export function ConnectionList({ captureId, onShow }: { captureId: string; onShow: OnShow }): JSX.Element | null {
  const all = useQuery(() => connectionsOf(captureId), [captureId]);
  const isWhole = useSignal(false);
  if (!all?.length) return null;
  const shown = isWhole.value || all.length <= FIRST_FEW + 1 ? all : all.slice(0, FIRST_FEW);
  return (
    <ul class="connections plain-list small" aria-label="Connections">
      {shown.map((connected) => (
        <ConnectionRow key={connected.connection.id} {...connected} onShow={onShow} />
      ))}
      {shown !== all && (
        <li>
          <Button look="link" onClick={() => (isWhole.value = true)}>
            Show {all.length - shown.length} more
          </Button>
        </li>
      )}
    </ul>
  );
}
