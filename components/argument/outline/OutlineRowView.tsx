import { useComputed } from '@preact/signals';
import { GripVertical } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Boundary } from '@/components/ui/Boundary';
import { SIDE_HEADINGS } from '@/lib/argument/board/outline';
import { isMovable } from '@/lib/argument/board/outline-moves';
import type { CardRow, OutlineRow } from '@/lib/argument/board/outline-rows';
import { cardWords } from '@/lib/argument/board/plan';
import { useRowDrag } from './dragging';
import { useOutline } from './outline-state';
import { kindOfRow } from './row-actions';
import { ClaimBody, HeadingBody, PointBody } from './row-bodies';

/** The line, or the frame, that shows where a drag would end. */
function DropMark({ rowKey }: { rowKey: string }): JSX.Element | null {
  const { drop } = useOutline();
  const own = useComputed(() => (drop.value?.key === rowKey ? drop.value : undefined)).value;
  return own ? <div class="outline-drop" data-edge={own.edge} style={{ '--depth': own.depth }} /> : null;
}

function CardRowView({ row, onSought }: { row: CardRow; onSought(): void }): JSX.Element {
  const state = useOutline();
  const { key } = row;
  const box = useRef<HTMLElement>(null);
  const onDragStart = useRowDrag(row);
  const sought = useComputed(() => (state.sought.value?.key === key ? state.sought.value : undefined)).value;
  const open = useComputed(() => (state.writing.value?.key === key ? state.writing.value.field : undefined)).value;
  const isDragged = useComputed(() => state.dragged.value?.key === key).value;
  const isTabStop = useComputed(() => (state.current.value ?? state.rows.value[0])?.key === key).value;

  useLayoutEffect(() => {
    if (!sought) return;
    const field = box.current?.querySelector<HTMLTextAreaElement>(`textarea[name="${sought.field}"]`);
    state.sought.value = undefined;
    (field ?? box.current)?.focus({ preventScroll: true });
    field?.setSelectionRange(field.value.length, field.value.length);
    onSought();
  }, [sought]);

  return (
    <article
      ref={box}
      class={`outline-row outline-${row.kind}`}
      aria-label={`${kindOfRow(row)}: ${cardWords(row.card, 80)}`}
      tabIndex={isTabStop ? 0 : -1}
      data-row={key}
      data-role={row.kind === 'point' ? row.point.role : undefined}
      data-dragged={isDragged || undefined}
      onFocusIn={() => (state.currentKey.value = key)}
      onDragStart={onDragStart}
    >
      {row.kind !== 'loose' && isMovable(row) && (
        <span class="outline-grip" draggable title="Drag to move, or press M">
          <GripVertical aria-hidden />
        </span>
      )}
      <Boundary name="This row" retryOn={row}>
        {row.kind === 'heading' ? (
          <HeadingBody row={row} open={open} />
        ) : row.kind === 'claim' ? (
          <ClaimBody row={row} open={open} />
        ) : (
          <PointBody row={row} open={open} />
        )}
      </Boundary>
    </article>
  );
}

/** `onSought` brings the row into sight when it has been given the focus. */
export function OutlineRowView({ row, onSought }: { row: OutlineRow; onSought(): void }): JSX.Element {
  const style = { '--depth': 'claim' in row ? row.claim.depth : 0, '--level': row.kind === 'point' ? row.level : 0 };
  return (
    <div class="outline-slot" data-kind={row.kind} data-slot={row.key} style={style}>
      {'card' in row && <CardRowView row={row} onSought={onSought} />}
      {row.kind === 'side' && (
        <p class="outline-side outline-label" data-role={row.relation}>
          {SIDE_HEADINGS[row.relation]}
        </p>
      )}
      {row.kind === 'title' && <h2>{row.text}</h2>}
      {row.kind === 'phase' && <p dir="auto">{row.text}</p>}
      <DropMark rowKey={row.key} />
    </div>
  );
}
