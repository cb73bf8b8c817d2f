import { Split, TriangleAlert } from 'lucide-preact';
import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import {
  countsIn,
  type Matrix,
  type MatrixCell,
  type MatrixColumn,
  type MatrixRow,
  relationsIn,
  SIDE_WORDS,
  STANCE_WORDS,
  stanceOf,
} from '@/lib/argument/board/matrix';
import { CLAIM_RELATIONS, claimWords } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { excerpt } from '@/lib/text/excerpt';
import { RelationMark } from '../claims/RelationMark';
import { ROW_HEIGHT, useRowsInSight } from './use-rows-in-sight';

/** A cell, by what it shows, so that it stays the same through sorting. A header lacks one of the two. */
export interface Spot {
  rowKey?: string;
  claimId?: string;
}

interface Props {
  matrix: Matrix;
  spot: Spot;
  /** Whether the spot's quotes are on show. */
  isOpen: boolean;
  onGoTo(spot: Spot): void;
  onOpen(): void;
}

/** The headers are row and column -1. */
interface Position {
  row: number;
  column: number;
}

const PAGE_ROWS = 10;

function positionAfter({ key, ctrlKey, metaKey }: KeyboardEvent, { row, column }: Position): Position | undefined {
  const isFar = ctrlKey || metaKey;
  const moves: Record<string, Position> = {
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    PageUp: { row: row - PAGE_ROWS, column },
    PageDown: { row: row + PAGE_ROWS, column },
    Home: { row: isFar ? -1 : row, column: -1 },
    End: { row: isFar ? Infinity : row, column: Infinity },
  };
  return moves[key];
}

function ClaimHeader({ column: { claim, sources, restsOnOne, isDisputed } }: { column: MatrixColumn }): JSX.Element {
  const words = excerpt(claimWords(claim.card), 300);
  const sides = CLAIM_RELATIONS.filter((relation) => sources[relation] > 0);
  const tally = `Sources: ${sides.map((side) => `${sources[side]} ${SIDE_WORDS[side]}`).join(', ') || 'none'}`;
  return (
    <div class="matrix-claim">
      <span class="clamped" dir="auto" title={words}>
        <span class="claim-number">{claim.number}.</span> {words}
      </span>
      <span class="matrix-flags small">
        {restsOnOne && (
          <span class="matrix-flag" data-weight="orange">
            <TriangleAlert aria-hidden /> One source
          </span>
        )}
        {isDisputed && (
          <span class="matrix-flag">
            <Split aria-hidden /> Sources disagree
          </span>
        )}
      </span>
      <span class="matrix-tally small quiet" role="img" aria-label={tally} title={tally}>
        {sides.map((relation) => (
          <span key={relation}>
            <RelationMark relation={relation} /> {sources[relation]}
          </span>
        ))}
        {sides.length === 0 && 'No source'}
      </span>
    </div>
  );
}

function SourceHeader({ row: { name, work } }: { row: MatrixRow }): JSX.Element {
  const title = work?.title ?? 'Your own notes and typed evidence';
  return (
    <div title={`${name}\n${title}`}>
      <bdi class="truncate">{name}</bdi>
      <bdi class="truncate small quiet">
        {work?.notice && <strong class="problem">{work.notice} </strong>}
        {name.startsWith(title) ? work?.where : title}
      </bdi>
    </div>
  );
}

function Stance({ cell }: { cell: MatrixCell }): JSX.Element {
  const relations = relationsIn(cell);
  const share = cell.supports.length / (cell.supports.length + cell.rebuts.length);
  return (
    <div
      class="matrix-stance"
      data-stance={stanceOf(cell)}
      style={stanceOf(cell) === 'both' ? { '--for': `${share * 100}%` } : undefined}
    >
      <b>
        {relations.map((relation) => (
          <RelationMark key={relation} relation={relation} />
        ))}
        {STANCE_WORDS[stanceOf(cell)]}
      </b>{' '}
      <span class={relations.length > 1 ? 'matrix-counts truncate' : undefined} title={countsIn(cell)}>
        {countsIn(cell)}
      </span>
    </div>
  );
}

function Headings({ columns }: Pick<Matrix, 'columns'>): JSX.Element {
  return (
    <tr class="matrix-headings" aria-rowindex={1}>
      <td />
      {[...groupBy(columns, ({ claim }) => claim.heading)].map(([heading, { length }]) =>
        heading?.text.trim() ? (
          <th key={heading.id} scope="colgroup" colSpan={length}>
            <bdi class="truncate">{heading.text}</bdi>
          </th>
        ) : (
          <td key={heading?.id} colSpan={length} />
        ),
      )}
    </tr>
  );
}

/** Stands for the rows that are not drawn. */
function Gap({ rows }: { rows: number }): JSX.Element | null {
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: it holds no cell that could take the focus
  return rows > 0 ? <tr aria-hidden="true" style={{ height: `${rows * ROW_HEIGHT}px` }} /> : null;
}

export function MatrixTable({ matrix: { rows, columns }, spot, isOpen, onGoTo, onOpen }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const current = {
    row: rows.findIndex(({ key }) => key === spot.rowKey),
    column: columns.findIndex(({ id }) => id === spot.claimId),
  };
  const drawn = useRowsInSight(scroller, rows.length, columns.length, current.row);
  const headerRows = columns.some(({ claim }) => claim.heading?.text.trim()) ? 2 : 1;

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !wantsFocus.current) return;
    wantsFocus.current = false;
    const [cell, corner] = [box.querySelector<HTMLElement>('[tabindex="0"]'), box.querySelector('.matrix-corner')];
    if (!cell || !corner) return;
    cell.focus({ preventScroll: true });
    // The browser would leave a cell under the headers, which stay in place.
    const [at, headers, { left, top }] = [cell, corner, box].map((each) => each.getBoundingClientRect()) as [
      DOMRect,
      DOMRect,
      DOMRect,
    ];
    const beyond = (before: number, after: number): number => (before < 0 ? before : Math.max(0, after));
    box.scrollBy(
      current.column < 0 ? -box.scrollLeft : beyond(at.left - headers.right, at.right - left - box.clientWidth),
      current.row < 0 ? 0 : beyond(at.top - headers.bottom, at.bottom - top - box.clientHeight),
    );
  });

  function goTo({ row, column }: Position): void {
    wantsFocus.current = true;
    onGoTo({
      rowKey: rows[Math.min(row, rows.length - 1)]?.key,
      claimId: columns[Math.min(column, columns.length - 1)]?.id,
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const next = event.altKey ? undefined : positionAfter(event, current);
    if (next) goTo(next);
    else if (event.key === 'Enter' || event.key === ' ') onOpen();
    else return;
    event.preventDefault();
  }

  function onClick({ target }: MouseEvent): void {
    const cell = (target as Element).closest<HTMLTableCellElement>('[tabindex]');
    if (!cell) return;
    goTo({ row: Number(cell.parentElement?.ariaRowIndex) - headerRows - 1, column: cell.cellIndex - 1 });
    if (cell.childElementCount > 0) onOpen();
  }

  const focusing = (row: number, column: number): { tabIndex: number; 'aria-selected'?: true } =>
    row === current.row && column === current.column
      ? { tabIndex: 0, 'aria-selected': isOpen || undefined }
      : { tabIndex: -1 };

  return (
    <div ref={scroller} class="matrix-scroller">
      <table
        class="matrix-table"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: the arrow keys walk its cells
        role="grid"
        aria-label="Sources by claim"
        aria-rowcount={rows.length + headerRows}
        aria-readonly
        style={{ '--claims': columns.length, '--row-height': `${ROW_HEIGHT}px` }}
        {...{ onKeyDown, onClick }}
      >
        <colgroup class="matrix-sources" />
        {[...groupBy(columns, ({ claim }) => claim.heading?.id)].map(([id, { length }]) => (
          <colgroup key={id} span={length} />
        ))}
        <thead>
          {headerRows > 1 && <Headings columns={columns} />}
          <tr aria-rowindex={headerRows}>
            <th scope="col" class="matrix-corner small quiet" {...focusing(-1, -1)}>
              Source
            </th>
            {columns.map((column, index) => (
              <th key={column.id} scope="col" {...focusing(-1, index)}>
                <ClaimHeader column={column} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {drawn.map((index, place) => {
            const row = rows[index] as MatrixRow;
            return (
              <Fragment key={row.key}>
                <Gap rows={index - (drawn[place - 1] ?? -1) - 1} />
                <tr aria-rowindex={index + headerRows + 1}>
                  <th scope="row" {...focusing(index, -1)}>
                    <SourceHeader row={row} />
                  </th>
                  {columns.map(({ id }, column) => {
                    const cell = row.cells.get(id);
                    return (
                      <td key={id} {...focusing(index, column)}>
                        {cell && <Stance cell={cell} />}
                      </td>
                    );
                  })}
                </tr>
              </Fragment>
            );
          })}
          <Gap rows={rows.length - 1 - (drawn.at(-1) ?? -1)} />
        </tbody>
      </table>
    </div>
  );
}
