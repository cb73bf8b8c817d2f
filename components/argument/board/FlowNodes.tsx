import { Handle, type NodeProps, Position } from '@xyflow/react';
import { ChevronDown, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { Boundary } from '@/components/ui/Boundary';
import { IconButton } from '@/components/ui/Button';
import { setCollapsed } from '@/lib/argument/board/node-edits';
import { useBoard } from './board-state';
import { FarCard, SectionSummary } from './FarViews';
import type { FlowNode } from './flow-elements';
import { KindLabel } from './KindLabel';
import { tinted } from './looks';

function BoardCard({ data }: Pick<FlowNode, 'data'>): JSX.Element {
  const { card, words, hint, foot, tally, number, colour, isBlank, isStale } = data;
  const { Picture } = useBoard().binding;
  return (
    <div
      class="board-card"
      style={tinted(colour)}
      data-kind={card.node.live ? 'capture' : card.node.kind}
      data-blank={isBlank}
      data-filled={isBlank && !card.claim && !!tally}
      data-stale={isStale}
    >
      <div class="row">
        <KindLabel card={card} number={number} />
        <span class="board-tally truncate" title={tally}>
          {tally}
        </span>
      </div>
      {Picture && card.capture?.kind === 'region' ? (
        <Picture capture={card.capture} small />
      ) : (
        <p dir="auto">{isBlank ? hint : <WithFormulas text={words} of={card.capture} />}</p>
      )}
      {foot && (
        <span class="quiet truncate" dir="auto">
          {foot}
        </span>
      )}
    </div>
  );
}

export function CardNode({ data }: NodeProps<FlowNode>): JSX.Element {
  const isFar = useBoard().isFar.value;
  return (
    <Boundary name="This card" retryOn={data}>
      {isFar ? <FarCard data={data} /> : <BoardCard data={data} />}
      <Handle type="source" position={Position.Right} title="Drag to another card to connect" />
    </Boundary>
  );
}

export function SectionNode({ id, data }: NodeProps<FlowNode>): JSX.Element {
  const { words, hint, tally, isCollapsed } = data;
  const board = useBoard();
  const toggle = (): Promise<void> =>
    board.edit(({ placed }) => setCollapsed([placed.get(id)?.card ?? []].flat(), !isCollapsed));
  return (
    <div class="board-section">
      {board.isFar.value ? (
        <SectionSummary data={data} />
      ) : (
        <header class="row">
          <IconButton
            class="nodrag"
            icon={isCollapsed ? ChevronRight : ChevronDown}
            label={isCollapsed ? 'Expand' : 'Collapse'}
            onClick={toggle}
          />
          <h2 class="grow truncate" dir="auto">
            {words}
          </h2>
          <span class="board-tally truncate">{tally}</span>
        </header>
      )}
      {!isCollapsed && !board.isFar.value && hint && <p class="quiet">{hint}</p>}
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </div>
  );
}
