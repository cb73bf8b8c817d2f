import { useComputed } from '@preact/signals';
import { type EdgeProps, type InternalNode, useInternalNode } from '@xyflow/react';
import type { JSX } from 'preact';
import type { Rectangle } from '@/lib/argument/board/geometry';
import { CONNECTOR_COLOURS, isAgainst } from '@/lib/argument/board/kinds';
import { directRoute, routeOf } from '@/lib/argument/board/routes';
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
  const isChosen = useComputed(() =>
    [board.selectedLinkId.value, board.targetLinkId.value].includes(data?.stretch.link.id),
  );
  if (!from || !to || !data) return null;
  const scene = board.shown.value;
  const isAtRest = (end: InternalNode): boolean => {
    const [box, { x, y }] = [scene.placed.get(end.id)?.box, boxOf(end)];
    return !!box && Math.abs(box.x - x) + Math.abs(box.y - y) < 1;
  };
  // A search in each frame would slow a drag, so the way round other cards is found when it ends.
  const { path, arrowhead, word } =
    isAtRest(from) && isAtRest(to) ? routeOf(scene, data.stretch) : directRoute(boxOf(from), boxOf(to));
  const { type } = data.stretch.link;
  return (
    <g
      class="board-connector"
      style={tinted(CONNECTOR_COLOURS[type])}
      data-against={isAgainst(type)}
      data-chosen={isChosen.value}
    >
      <path class="reach" d={path} />
      <path class="line" d={path} />
      <path class="head" d={arrowhead} />
      {data.words && word && <text {...word}>{data.words}</text>}
    </g>
  );
}
