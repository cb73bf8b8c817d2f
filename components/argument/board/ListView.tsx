import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { Button } from '@/components/ui/Button';
import { setCollapsed } from '@/lib/argument/board/node-edits';
import { type Card, cardFoot, cardWords, type Link, linkWords } from '@/lib/argument/board/plan';
import { looseCards, sectionsInReadingOrder } from '@/lib/argument/board/scene';
import { groupBy } from '@/lib/model/group-by';
import { type BoardState, useBoard } from './board-state';
import { KindLabel } from './KindLabel';

const PAGE = 100;

function Row({ card, links }: { card: Card; links: Link[] }): JSX.Element {
  const board = useBoard();
  const row = useRef<HTMLButtonElement>(null);
  const { cards, warrants } = board.plan.value;
  const isSelected = useComputed(() => board.selectedIds.value.has(card.id));
  useLayoutEffect(() => {
    if (!isSelected.value || board.selectedIds.peek().size > 1) return;
    row.current?.scrollIntoView({ block: 'nearest' });
    // A screen reader follows the focus, so N and P take it along.
    if (document.activeElement?.matches('body, .board-stage, .board-list .board-row')) row.current?.focus();
  }, [isSelected.value]);
  function sentence(link: Link): string {
    const because = (warrants.get(link.id) ?? []).map((warrant) => ` (warrant: ${cardWords(warrant, 60)})`);
    return `${linkWords(link)}: ${cardWords(cards.get(link.toId) as Card, 60)}${because.join('')}`;
  }
  function pick({ shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const own = new Set([card.id]);
    board.select(shiftKey || ctrlKey || metaKey ? own.symmetricDifference(board.selectedIds.peek()) : own);
  }
  return (
    <li>
      <button
        ref={row}
        type="button"
        class="row-button board-row"
        aria-pressed={isSelected.value}
        onClick={pick}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !isSelected.value) return;
          // The key would otherwise go on into the field that takes the focus.
          event.preventDefault();
          board.write(card.id);
        }}
      >
        <KindLabel card={card} number={board.outline.value.claims.get(card.id)?.number} />
        <span class="grow" dir="auto">
          <span class={card.capture ? 'reading' : undefined}>
            <WithFormulas text={cardWords(card, 400)} of={card.capture} />
          </span>
          {[board.tallies.value.get(card.id), cardFoot(card), ...links.map(sentence)].filter(Boolean).map((line) => (
            <span key={line} class="quiet small">
              {line}
            </span>
          ))}
        </span>
      </button>
    </li>
  );
}

function Rows({ cards, linksFrom }: { cards: Card[]; linksFrom: Map<string, Link[]> }): JSX.Element {
  const limit = useSignal(PAGE);
  return (
    <>
      <ul class="plain-list">
        {cards.slice(0, limit.value).map((card) => (
          <Row key={card.id} card={card} links={linksFrom.get(card.id) ?? []} />
        ))}
      </ul>
      {cards.length > limit.value && <Button onClick={() => (limit.value += PAGE)}>Show more</Button>}
    </>
  );
}

/** The cards outside any section, then each section's. Claims come first, in the order of the outline. */
export function listedGroups({ scene, outline }: BoardState): { section?: Card; cards: Card[] }[] {
  const places = new Map([...outline.value.claims.keys()].map((id, index) => [id, index]));
  const placeOf = ({ id }: Card): number => places.get(id) ?? places.size;
  return [
    { cards: looseCards(scene.value) },
    ...sectionsInReadingOrder(scene.value).map(({ card, members }) => ({ section: card, cards: members })),
  ].map((group) => ({ ...group, cards: group.cards.toSorted((a, b) => placeOf(a) - placeOf(b)) }));
}

/** The same board as headings and lists, for a screen reader or for reading through. */
export function ListView(): JSX.Element {
  const board = useBoard();
  const scene = board.scene.value;
  const linksFrom = groupBy(scene.plan.links, ({ fromId }) => fromId);
  return (
    <div class="board-list">
      {listedGroups(board).map(({ section: card, cards: members }) => {
        if (!card)
          return (
            members.length > 0 && (
              <section key="">
                <h2>Outside any section</h2>
                <Rows cards={members} linksFrom={linksFrom} />
              </section>
            )
          );
        const phase = board.phases.value.find(({ section }) => section === card);
        return (
          <section key={card.id}>
            <header class="row">
              <h2 class="grow" dir="auto">
                {cardWords(card, 200)} <span class="quiet">{phase ? `n = ${phase.count}` : members.length}</span>
              </h2>
              <Button look="ghost" aria-label={`Select ${cardWords(card, 60)}`} onClick={() => board.write(card.id)}>
                Select
              </Button>
              <Button
                look="ghost"
                aria-label={`${card.node.collapsed ? 'Expand' : 'Collapse'} ${cardWords(card, 60)}`}
                aria-expanded={!card.node.collapsed}
                onClick={() => board.edit(() => setCollapsed([card], !card.node.collapsed))}
              >
                {card.node.collapsed ? 'Expand' : 'Collapse'}
              </Button>
            </header>
            {!card.node.collapsed && <Rows cards={members} linksFrom={linksFrom} />}
          </section>
        );
      })}
    </div>
  );
}
