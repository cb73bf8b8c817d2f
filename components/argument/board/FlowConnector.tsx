import { useComputed } from '@preact/signals';
import { type EdgeProps, type InternalNode, useInternalNode } from '@xyflow/react';
import type { JSX } from 'preact';
import { curveBetween, type Rectangle } from '@/lib/argument/board/geometry';
import { CONNECTOR_COLOURS, isAgainst } from '@/lib/argument/board/kinds';
import { useBoard } from './board-state';
import type { FlowEdge } from './flow-elements';
import { tinted } from './looks';

const boxOf = ({ internals, width = 0, height = 0 }: InternalNode): Rectangle => ({
  ...internals.positionAbsolute,
  width,
  height,
});

export function FlowConnector({ source, target, data }: EdgeProps<FlowEdge>): JSX.Element | null {
  const board = useBoard();
  const [from, to] = [useInternalNode(source), useInternalNode(target)];
  const isChosen = useComputed(() => [board.selectedLinkId.value, board.targetLinkId.value].includes(data?.linkId));
  if (!from || !to || !data) return null;
  const { path, arrowhead, at, hasRoomForWord } = curveBetween(boxOf(from), boxOf(to));
  return (
    <g
      class="board-connector"
      style={tinted(CONNECTOR_COLOURS[data.type])}
      data-against={isAgainst(data.type)}
      data-chosen={isChosen.value}
    >
      <path class="reach" d={path} />
      <path class="line" d={path} />
      <path class="head" d={arrowhead} />
      {data.words && hasRoomForWord && <text {...at(0.5)}>{data.words}</text>}
    </g>
  );
}
