import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { QuoteCard } from '@/components/cards/QuoteCard';
import { Boundary } from '@/components/ui/Boundary';
import { IconButton } from '@/components/ui/Button';
import { type Matrix, type MatrixColumn, STANCE_WORDS } from '@/lib/argument/board/matrix';
import { type Card, cardFoot } from '@/lib/argument/board/plan';
import { CLAIM_RELATIONS, type ClaimRelation, claimWords, TONE_OF_RELATION } from '@/lib/model/claim';
import { counted, excerpt } from '@/lib/text/excerpt';
import { RelationMark } from '../claims/RelationMark';
import type { Spot } from './MatrixTable';

/** A header can stand for thousands, which are read a cell at a time. */
const MAX_SHOWN = 200;

interface Filed {
  card: Card;
  relation: ClaimRelation;
  column: MatrixColumn;
}

function Evidence({ card, relation }: Filed): JSX.Element {
  const side = (
    <span class="weight-label" data-weight={TONE_OF_RELATION[relation]}>
      <RelationMark relation={relation} />
      {STANCE_WORDS[relation]}
    </span>
  );
  if (!card.capture) {
    return (
      <article class="card">
        <div class="row small quiet">{side} Typed on the board</div>
        <p class="reading" dir="auto">
          {card.text}
        </p>
        <footer>{cardFoot(card)}</footer>
      </article>
    );
  }
  return <QuoteCard capture={card.capture}>{side}</QuoteCard>;
}

const titleOf = ({ claim }: MatrixColumn): string => `${claim.number}. ${excerpt(claimWords(claim.card), 300)}`;

/** The evidence of a cell or, from a header, of a whole claim or source. */
export function MatrixQuotes({ matrix, spot, onClose }: { matrix: Matrix; spot: Spot; onClose(): void }): JSX.Element {
  const row = matrix.rows.find(({ key }) => key === spot.rowKey);
  const column = matrix.columns.find(({ id }) => id === spot.claimId);
  const [rows, columns] = [row ? [row] : column ? matrix.rows : [], column ? [column] : matrix.columns];
  const filed = columns.flatMap((each) =>
    CLAIM_RELATIONS.flatMap((relation) =>
      rows
        .flatMap(({ cells }) => cells.get(each.id)?.[relation] ?? [])
        .map((card) => ({ card, relation, column: each })),
    ),
  );
  return (
    <aside key={`${spot.rowKey} ${spot.claimId}`} class="matrix-quotes" aria-label="Quotes">
      <header class="row">
        <div class="field grow" aria-live="polite">
          <h2 dir="auto">{row?.name ?? (column ? titleOf(column) : 'Quotes')}</h2>
          {row && (
            <p class="quiet" dir="auto">
              {column ? titleOf(column) : row.work?.title}
            </p>
          )}
        </div>
        <IconButton icon={X} label="Close the quotes" onClick={onClose} />
      </header>
      {filed.length === 0 && (
        <p class="quiet">{row || column ? 'Nothing is filed here.' : 'Go to a cell, a claim or a source.'}</p>
      )}
      {filed.slice(0, MAX_SHOWN).map((each, index) => (
        <div key={`${each.column.id} ${each.card.id}`} class="field">
          {!column && each.column !== filed[index - 1]?.column && <h3 dir="auto">{titleOf(each.column)}</h3>}
          <Boundary name="This quote">
            <Evidence {...each} />
          </Boundary>
        </div>
      ))}
      {filed.length > MAX_SHOWN && (
        <p class="quiet">Open a cell for the {counted(filed.length - MAX_SHOWN, 'other quote')}.</p>
      )}
    </aside>
  );
}
