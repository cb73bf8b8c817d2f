// What stands for a card or a section once the board is too far away to read. Its text keeps its size on the screen.

import type { JSX } from 'preact';
import { useBoard } from './board-state';
import type { FlowNode } from './flow-elements';
import { tinted } from './looks';

type Props = Pick<FlowNode, 'data'>;

/** "3 for · 2 against" is "+3 −2" where it has no line of its own. */
const shortTally = (tally: string): string => tally.replace(/(\d+)\D+(\d+).*/, '+$1 −$2');

function ClaimSummary({ data: { card, words, number, tally } }: Props): JSX.Element {
  const { width, shift, lines = 0, hasTally } = useBoard().summarySizes.value.get(card.id) ?? {};
  return (
    <div class="board-summary" style={lines > 0 ? { width, '--shift': shift, '--lines': lines } : undefined}>
      <p dir="auto">
        {lines > 0 && !hasTally && <span class="board-balance quiet">{shortTally(tally)}</span>}
        <span class="board-number">{number ?? '–'}</span> {lines > 0 && words}
      </p>
      {hasTally && <span class="quiet truncate">{tally}</span>}
    </div>
  );
}

/** The year has a line of its own, so that a long name does not push it out. */
function Byline({ text }: { text: string }): JSX.Element {
  const lines = text.split(/, (?=\d+$)/);
  return (
    <>
      {lines.map((line) => (
        <span key={line} class="truncate" dir="auto">
          {line}
        </span>
      ))}
    </>
  );
}

export function FarCard({ data }: Props): JSX.Element {
  const { card, colour, byline, words, isBlank, isStale } = data;
  return (
    <div
      class="board-card board-far"
      style={tinted(colour)}
      data-kind={card.node.live ? 'capture' : card.node.kind}
      data-blank={isBlank}
      data-stale={isStale}
    >
      {card.claim ? (
        <ClaimSummary data={data} />
      ) : byline ? (
        <Byline text={byline} />
      ) : (
        <span class="board-far-words" dir="auto">
          {words.slice(0, 60)}
        </span>
      )}
    </div>
  );
}

export function SectionSummary({ data: { words, tally } }: Props): JSX.Element {
  return (
    <header class="board-section-summary">
      <h2 class="truncate" dir="auto">
        {words}
      </h2>
      <span class="quiet truncate">{tally}</span>
    </header>
  );
}
