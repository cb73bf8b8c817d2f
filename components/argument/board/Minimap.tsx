import { useReactFlow, useViewportStore } from '@xyflow/react';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { boundsOf, type Rectangle } from '@/lib/argument/board/geometry';
import { cardColour } from '@/lib/argument/board/plan';
import { type BoardScene, isHidden } from '@/lib/argument/board/scene';
import { groupBy } from '@/lib/model/group-by';
import { useBoard } from './board-state';
import { cssColour } from './looks';

const SIZE = { width: 150, height: 100 };
const PADDING = 5;
const ZOOM_PER_PIXEL = 0.002;

const outlineOf = ({ x, y, width, height }: Rectangle): string => `M${x} ${y}h${width}v${height}h${-width}z`;

function drawingOf({ placed }: BoardScene): { bounds: Rectangle[]; shapes: JSX.Element[] } {
  const shown = [...placed.values()].filter((each) => !isHidden(each));
  const byColour = groupBy(shown, ({ card }) => (card.node.kind === 'section' ? undefined : cardColour(card)));
  return {
    bounds: shown.length > 0 ? [boundsOf(shown.map(({ box }) => box))] : [],
    shapes: [...byColour].map(([colour, group]) => {
      const fill = colour ? cssColour(colour) : 'var(--hover)';
      return <path key={fill} style={{ fill }} d={group.map(({ box }) => outlineOf(box)).join('')} />;
    }),
  };
}

/** One path for each colour. React Flow's own has a component for each node, which is most of a large board's cost. */
export function Minimap({ onMove }: { onMove(): void }): JSX.Element {
  const flow = useReactFlow();
  const scene = useBoard().shown.value;
  const { bounds, shapes } = useMemo(() => drawingOf(scene), [scene]);
  const { transform, width, height } = useViewportStore((state) => state);
  const [x, y, zoom] = transform;
  const view = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  const all = boundsOf([...bounds, view]);
  const scale = Math.max(all.width / (SIZE.width - 2 * PADDING), all.height / (SIZE.height - 2 * PADDING));
  const whole = {
    x: all.x - (SIZE.width * scale - all.width) / 2,
    y: all.y - (SIZE.height * scale - all.height) / 2,
    width: SIZE.width * scale,
    height: SIZE.height * scale,
  };

  function pan({ currentTarget, pointerId, movementX, movementY }: PointerEvent): void {
    if (!(currentTarget as Element).hasPointerCapture(pointerId)) return;
    onMove();
    const now = flow.getViewport();
    void flow.setViewport({ zoom, x: now.x - movementX * scale * zoom, y: now.y - movementY * scale * zoom });
  }

  function zoomByWheel(event: WheelEvent): void {
    event.preventDefault();
    onMove();
    void flow.zoomTo(flow.getZoom() * 2 ** (-event.deltaY * ZOOM_PER_PIXEL));
  }

  return (
    <svg
      class="board-minimap"
      role="img"
      aria-label="Minimap"
      {...SIZE}
      viewBox={`${whole.x} ${whole.y} ${whole.width} ${whole.height}`}
      onPointerDown={({ button, currentTarget, pointerId }) =>
        button === 0 && currentTarget.setPointerCapture(pointerId)
      }
      onPointerMove={pan}
      onWheel={zoomByWheel}
    >
      {shapes}
      <path class="unseen" d={outlineOf(whole) + outlineOf(view)} />
    </svg>
  );
}
