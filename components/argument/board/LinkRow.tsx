import { Link2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { NameDialog } from '@/components/library/NameDialog';
import { Button, IconButton } from '@/components/ui/Button';
import { openDialog } from '@/components/ui/Dialog';
import { removeLinks, retypeLink, TYPES_OF_TABLE } from '@/lib/argument/board/link-edits';
import { cardWords, type Link, linkWords } from '@/lib/argument/board/plan';
import type { ConnectorType } from '@/lib/model/board';
import { addWarrantOn } from './actions';
import { useBoard } from './board-state';

/** One connector, read from top to bottom. The end that is `ownId` goes without saying. */
export function LinkRow({ link, ownId }: { link: Link; ownId?: string }): JSX.Element {
  const board = useBoard();
  const retype = (type: ConnectorType, label?: string): Promise<void> =>
    board.edit(({ plan }) => retypeLink(plan, link, { type, label }));

  function end(id: string): JSX.Element | undefined {
    const card = board.plan.value.cards.get(id);
    if (!card || id === ownId) return undefined;
    return (
      <Button look="link" class="board-end" dir="auto" onClick={() => board.reveal(id)}>
        <WithFormulas text={cardWords(card, 80)} of={card.capture} />
      </Button>
    );
  }

  function onType({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void {
    const type = select.value as ConnectorType;
    select.value = link.type;
    if (type !== 'custom') void retype(type);
    else
      openDialog(<NameDialog title="Label the connector" submitLabel="Save" onName={(label) => retype(type, label)} />);
  }

  return (
    <li class="board-link">
      {end(link.fromId)}
      <div class="row">
        <select class="grow" aria-label="Connector type" value={link.type} onChange={onType}>
          {TYPES_OF_TABLE[link.table].map((type) => (
            <option key={type} value={type}>
              {type === link.type ? linkWords(link) : type}
            </option>
          ))}
        </select>
        <IconButton icon={Link2} label="Put a warrant between" onClick={() => addWarrantOn(board, link)} />
        <IconButton icon={X} label="Remove connector" onClick={() => board.edit(() => removeLinks([link]))} />
      </div>
      {end(link.toId)}
    </li>
  );
}
