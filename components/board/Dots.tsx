import { useViewport } from '@xyflow/react';
import type { JSX } from 'preact';
import { GAP } from '@/lib/board/geometry';

/** The paper's dots. A pan slides them as a layer, where React Flow's pattern is painted again in each frame. */
export function Dots(): JSX.Element {
  const { x, y, zoom } = useViewport();
  const pitch = GAP * zoom;
  const [left, top] = [x, y].map((offset) => Math.round(offset % pitch));
  return (
    <div
      class="board-dots"
      style={{ '--pitch': `${pitch}px`, '--zoom': zoom, transform: `translate(${left}px, ${top}px)` }}
    />
  );
}
