import { ArrowLeftRight, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Connection } from '@/lib/model/connection';
import { changeRelation, removeConnection, reverseConnection } from '@/lib/store/commands/connections';
import type { Command } from '@/lib/store/commit';
import { ExplainButton } from '../discoveries/ExplainButton';
import { perform } from '../library/perform';
import { Button } from '../ui/Button';
import { RelationPicker } from './RelationPicker';

/** The contents of a popover that changes or removes a connection. */
export function ConnectionEditor({ connection, close }: { connection: Connection; close(): void }): JSX.Element {
  const { id } = connection;
  function finish(command: Command, done: string): Promise<void> {
    close();
    return perform(command, done);
  }
  return (
    <>
      <RelationPicker
        current={connection}
        onPick={(relation) => finish(changeRelation(id, relation), 'Connection changed')}
      />
      <hr />
      <ExplainButton connection={connection} close={close} />
      <div class="row">
        <Button look="ghost" icon={ArrowLeftRight} onClick={() => finish(reverseConnection(id), 'Connection reversed')}>
          Reverse
        </Button>
        <Button
          look="ghost"
          class="danger"
          icon={Trash2}
          onClick={() => finish(removeConnection(id), 'Connection removed')}
        >
          Remove
        </Button>
      </div>
    </>
  );
}
