import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Choice, ChoiceBox } from '@/components/ui/ChoiceBox';
import { closeDialog, Dialog } from '@/components/ui/Dialog';
import { type Outline, type OutlineClaim, POINT_ROLES } from '@/lib/argument/board/outline';
import { headingsOf, obstacleUnder } from '@/lib/argument/board/outline-edits';
import {
  canSplitAt,
  endOfSide,
  endOfSubClaims,
  isObjection,
  likelySide,
  type RowDestination,
} from '@/lib/argument/board/outline-moves';
import type { CardRow } from '@/lib/argument/board/outline-rows';
import { type Card, cardWords } from '@/lib/argument/board/plan';
import { CLAIM_RELATIONS, type ClaimRelation } from '@/lib/model/claim';
import type { OutlineState } from './outline-state';

interface Place {
  lead: string;
  words: string;
  to: RowDestination;
}

const wordsOf = (card: Card): string => cardWords(card, 120);
const numbered = ({ number, card }: OutlineClaim): string => `${number ? `${number}. ` : ''}${wordsOf(card)}`;

function placesForHeading(outline: Outline, heading: Card): Place[] {
  const others = headingsOf(outline).filter(({ id }) => id !== heading.id);
  return [
    ...others.map((card, index): Place => ({ lead: 'Before', words: wordsOf(card), to: { kind: 'heading', index } })),
    { lead: '', words: 'The end', to: { kind: 'heading', index: others.length } },
    ...[...outline.claims.values()]
      .filter((claim) => canSplitAt(outline, claim))
      .map((above): Place => ({ lead: 'Above', words: numbered(above), to: { kind: 'heading', above } })),
  ];
}

function placesForClaim({ parts, claims }: Outline, moved: OutlineClaim): Place[] {
  const parents = [...claims.values()].filter((claim) => !obstacleUnder(claim, moved));
  return [
    { lead: '', words: 'The start', to: { kind: 'claim', index: 0 } },
    ...parts.map(({ heading, claims: own }): Place => {
      const to = { kind: 'claim', heading, index: own.length } as const;
      if (heading) return { lead: 'Under', words: wordsOf(heading), to };
      return { lead: '', words: parts.length > 1 ? 'Before the first heading' : 'The end', to };
    }),
    ...parents.map((claim) => ({ lead: 'Sub-claim of', words: numbered(claim), to: endOfSubClaims(claim) })),
  ];
}

function placesForPoint({ claims }: Outline, card: Card, side: ClaimRelation): Place[] {
  const others = [...claims.values()].filter((claim) => claim.card.id !== card.id);
  const answers = others.flatMap((claim) =>
    claim.sides.rebuts
      .filter((point) => isObjection(point) && point.card.id !== card.id && !card.claim)
      .map(
        ({ card: objection }): Place => ({
          lead: 'In answer to',
          words: wordsOf(objection),
          to: { kind: 'answer', claim, objection },
        }),
      ),
  );
  return [...others.map((claim) => ({ lead: '', words: numbered(claim), to: endOfSide(claim, side) })), ...answers];
}

/** Typing narrows the list, so more than this would only be slow to draw. */
const MOST_PLACES = 200;

/** Every place that a drag can reach, by name. */
export function MoveRowDialog({ state, row }: { state: OutlineState; row: CardRow }): JSX.Element {
  const [text, side, isCopy] = [useSignal(''), useSignal(likelySide(row)), useSignal(false)];
  const box = useRef<HTMLDivElement>(null);
  // A dialog gives the focus to its first control, and the choice of side stands above the list.
  useLayoutEffect(() => box.current?.querySelector('input')?.focus(), []);
  const outline = state.outline.value;
  const isPoint = row.kind === 'point' || row.kind === 'loose';
  const places = isPoint
    ? placesForPoint(outline, row.card, side.value)
    : row.kind === 'claim'
      ? placesForClaim(outline, row.claim)
      : placesForHeading(outline, row.card);
  const typed = text.value.toLowerCase().split(/\s+/);
  const choices = places
    .filter(({ lead, words }) => typed.every((word) => `${lead} ${words}`.toLowerCase().includes(word)))
    .slice(0, MOST_PLACES)
    .map(
      ({ lead, words, to }, index): Choice => ({
        key: String(index),
        content: (
          <span class="grow truncate">
            {lead && <span class="quiet">{lead} </span>}
            <bdi>{words}</bdi>
          </span>
        ),
        pick() {
          // Another window may have changed the row since the dialog opened.
          const card = outline.plan.cards.get(row.card.id);
          closeDialog();
          if (card)
            state.move(row.kind === 'loose' ? row : (state.rowAt(row.key) ?? row), to, { isCopy: isCopy.value });
        },
      }),
    );

  return (
    <Dialog title={row.kind === 'loose' ? 'File under a claim' : 'Move to'} closeLabel="Cancel">
      <p class="quiet clamped" dir="auto">
        {cardWords(row.card, 200)}
      </p>
      {isPoint && (
        <fieldset class="row wrap" aria-label="Side">
          {CLAIM_RELATIONS.map((relation) => (
            <label key={relation} class="row">
              <input
                type="radio"
                name="side"
                checked={side.value === relation}
                onChange={() => (side.value = relation)}
              />
              {POINT_ROLES[relation]}
            </label>
          ))}
        </fieldset>
      )}
      {row.kind === 'point' && (
        <label class="row">
          <input type="checkbox" checked={isCopy.value} onChange={() => (isCopy.value = !isCopy.value)} />
          Keep it where it is, too
        </label>
      )}
      <div ref={box} class="stack">
        <ChoiceBox label={isPoint ? 'Find a claim' : 'Find a place'} listLabel="Places" text={text} choices={choices} />
        {choices.length === 0 && (
          <p class="quiet">{places.length > 0 ? 'Nothing has those words.' : 'Add a claim first.'}</p>
        )}
      </div>
    </Dialog>
  );
}
