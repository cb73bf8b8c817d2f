import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { connectCards, likelyType, TYPES_OF_TABLE, tableFor } from '@/lib/argument/board/link-edits';
import { type Card, cardHeading, cardWords, shownCards } from '@/lib/argument/board/plan';
import type { ConnectorType } from '@/lib/model/board';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';
import type { BoardState } from './board-state';

const CHOICES = 50;

function ConnectDialog({ board, from, to }: { board: BoardState; from: Card; to?: Card }): JSX.Element {
  const query = useSignal('');
  const chosenId = useSignal('');
  const chosenType = useSignal<ConnectorType | undefined>(undefined);
  const nameOf = (card: Card): string =>
    [cardHeading(card), board.outline.value.claims.get(card.id)?.number].join(' ').trim();
  const matches = (card: Card): boolean =>
    `${nameOf(card)} ${card.text}`.toLowerCase().includes(query.value.trim().toLowerCase());
  const choices = shownCards(board.plan.value)
    .filter((card) => card.id !== from.id && card.node.kind !== 'section' && !card.stale && matches(card))
    .sort((a, b) => Number(!!b.claim) - Number(!!a.claim))
    .slice(0, CHOICES);
  const end = to ?? choices.find(({ id }) => id === chosenId.value) ?? choices[0];
  const types = end ? TYPES_OF_TABLE[tableFor(from, end)] : [];
  const type = types.find((each) => each === chosenType.value) ?? (end && likelyType(from, end));

  async function connect(form: FormData): Promise<void> {
    const label = String(form.get('label') ?? '').trim() || undefined;
    if (end && type) await board.edit(({ plan }) => connectCards(plan, from, end, { type, label }));
  }

  return (
    <Dialog title="Connect" submitLabel="Connect" submitDisabled={!end} onSubmit={connect}>
      <p class="clamped" dir="auto">
        <WithFormulas text={cardWords(from, 160)} of={from.capture} />
      </p>
      <select
        aria-label="Type"
        value={type}
        onChange={(event) => (chosenType.value = event.currentTarget.value as ConnectorType)}
      >
        {types.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      {type === 'custom' && (
        <input name="label" aria-label="Label" placeholder="Your own word" maxLength={MAX_NAME_LENGTH} required />
      )}
      {to ? (
        <p class="clamped" dir="auto">
          <WithFormulas text={cardWords(to, 160)} of={to.capture} />
        </p>
      ) : (
        <>
          <input
            type="search"
            aria-label="Find a card"
            placeholder="Find a card"
            autofocus
            onInput={(event) => (query.value = event.currentTarget.value)}
          />
          <select
            aria-label="To"
            size={7}
            value={end?.id}
            onChange={(event) => (chosenId.value = event.currentTarget.value)}
          >
            {choices.map((card) => (
              <option key={card.id} value={card.id}>
                {nameOf(card)}: {cardWords(card, 60)}
              </option>
            ))}
          </select>
        </>
      )}
    </Dialog>
  );
}

export function askToConnect(board: BoardState, from: Card, to?: Card): void {
  if (from.node.kind !== 'section') openDialog(<ConnectDialog {...{ board, from, to }} />);
}
