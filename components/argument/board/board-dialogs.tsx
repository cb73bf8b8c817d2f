import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { Button } from '@/components/ui/Button';
import { Dialog } from '@/components/ui/Dialog';
import { ShortcutList } from '@/components/ui/ShortcutList';
import { drop } from '@/lib/argument/board/document';
import { putBack, removedCards } from '@/lib/argument/board/node-edits';
import { cardWords } from '@/lib/argument/board/plan';
import type { BoardState } from './board-state';
import { KindLabel } from './KindLabel';
import { BOARD_SHORTCUTS } from './shortcuts';

const PAGE = 50;

export function RemovedDialog({ board }: { board: BoardState }): JSX.Element {
  const cards = removedCards(board.scene.value).reverse();
  const limit = useSignal(PAGE);
  return (
    <Dialog title="Removed cards" wide>
      {cards.length === 0 && (
        <p class="quiet">What you remove from the board waits here. A deleted claim is in the trash.</p>
      )}
      <ul class="plain-list stack">
        {cards.slice(0, limit.value).map((card) => (
          <li key={card.id} class="row">
            <KindLabel card={card} />
            <span class="grow truncate" dir="auto">
              <WithFormulas text={cardWords(card, 120)} of={card.capture} />
            </span>
            {!card.node.live && (
              <Button
                look="ghost"
                onClick={() => board.edit(() => ({ label: 'Discard card', changes: [drop('boardNodes', card.id)] }))}
              >
                Discard
              </Button>
            )}
            <Button onClick={() => board.edit((scene) => putBack(scene, card))}>Put back</Button>
          </li>
        ))}
      </ul>
      {cards.length > limit.value && <Button onClick={() => (limit.value += PAGE)}>Show more</Button>}
    </Dialog>
  );
}

export function ShortcutsDialog(): JSX.Element {
  return (
    <Dialog title="Shortcuts">
      <ShortcutList
        title="On the board"
        shortcuts={[...BOARD_SHORTCUTS, ['Undo', 'ctrl+z'], ['Redo', 'ctrl+shift+z']]}
      />
      <p class="quiet">With a mouse, drag the background to pan, and with Shift to select. Ctrl and the wheel zoom.</p>
    </Dialog>
  );
}
