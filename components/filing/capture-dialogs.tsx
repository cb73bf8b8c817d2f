import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { NamedOptions, SubtopicOptions } from '@/components/cards/PlaceOptions';
import { useActiveFiling } from '@/components/library/active-filing';
import { moveCaptures } from '@/lib/capture/store/captures';
import { copyCaptures } from '@/lib/capture/store/copy-captures';
import { allSessions } from '@/lib/store/queries/filing';
import { counted } from '@/lib/text/excerpt';
import { offerUndo, performInBatches } from '../library/perform';
import { useQuery } from '../library/use-query';
import { Dialog } from '../ui/Dialog';

export function MoveDialog({ ids }: { ids: string[] }): JSX.Element {
  const activeFiling = useActiveFiling();
  const toId = useSignal(activeFiling.subtopic.id);
  const captures = counted(ids.length, 'capture');
  const move = (): Promise<void> =>
    performInBatches(ids, (batch) => moveCaptures(batch, toId.value), `Moved ${captures}`);
  return (
    <Dialog title={`Move ${captures}`} submitLabel="Move" onSubmit={move}>
      <label class="field">
        To
        <select value={toId.value} onChange={({ currentTarget }) => (toId.value = currentTarget.value)}>
          <SubtopicOptions filing={activeFiling} />
        </select>
      </label>
    </Dialog>
  );
}

export function CopyDialog({ ids }: { ids: string[] }): JSX.Element {
  const { session } = useActiveFiling();
  const others = useQuery(allSessions, [])?.filter(({ id }) => id !== session.id);
  const captures = counted(ids.length, 'capture');

  async function copy(form: FormData): Promise<void> {
    const { copied, groupId } = await copyCaptures(ids, String(form.get('to')));
    const rest = copied < ids.length ? `. That session had ${ids.length - copied} already` : '';
    offerUndo(`Copied ${counted(copied, 'capture')}${rest}`, groupId);
  }

  return (
    <Dialog title={`Copy ${captures}`} submitLabel="Copy" submitDisabled={!others?.length} onSubmit={copy}>
      {others?.length === 0 ? (
        <p>There is no other session yet. Start one from the session’s name.</p>
      ) : (
        <label class="field">
          To the session
          <select name="to">
            <NamedOptions rows={others ?? []} />
          </select>
        </label>
      )}
      <p class="quiet">Themes, subtopics, private notes and the connections between them go along.</p>
    </Dialog>
  );
}
