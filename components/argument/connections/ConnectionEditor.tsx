import { ArrowLeftRight, Sparkles, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { openDialog } from '@/components/ui/Dialog';
import { modelSettings } from '@/lib/ai/store/model-account';
import { changeRelation, removeConnection, reverseConnection } from '@/lib/argument/store/connections';
import type { Connection } from '@/lib/model/connection';
import type { Command } from '@/lib/store/commit';
import { RelationPicker } from './RelationPicker';

/** Only for a user who has a model. */
function ExplainButton({ connection, close }: { connection: Connection; close(): void }): JSX.Element | null {
  if (!useQuery(modelSettings, [])) return null;
  async function explain(): Promise<void> {
    close();
    const { ExplainDialog } = await import('./ExplainDialog');
    openDialog(<ExplainDialog connection={connection} />);
  }
  return (
    <Button look="ghost" icon={Sparkles} onClick={explain}>
      How do these connect?
    </Button>
  );
}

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
