import { useReactFlow } from '@xyflow/react';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { boundsOf, CARD, centreOf, contains } from '@/lib/argument/board/geometry';
import { isHidden } from '@/lib/argument/board/scene';
import type { BoardState, Camera } from './board-state';

export const MIN_ZOOM = 0.1;
export const MAX_ZOOM = 2;
/** Below this a card cannot be read, so a large board opens on its corner rather than as a whole. */
const READABLE_ZOOM = 0.5;
const CLOSE_ZOOM = 0.75;
/** Clear of the tools. */
const MARGIN = { left: 76, other: 28 };

/** Gives the board its camera, and a call that stops it from following the whole board. */
export function useCamera(board: BoardState, frame: RefObject<HTMLElement | null>): () => void {
  const flow = useReactFlow();
  const isFollowing = useRef(true);
  const size = (): { width: number; height: number } => ({
    width: frame.current?.clientWidth ?? 0,
    height: frame.current?.clientHeight ?? 0,
  });
  const hold = (): void => {
    isFollowing.current = false;
  };

  function fit(leastZoom = READABLE_ZOOM): void {
    const bounds = boundsOf(
      [...board.scene.peek().placed.values()].flatMap((placed) => (isHidden(placed) ? [] : placed.box)),
    );
    const [width, height] = [size().width - MARGIN.left - MARGIN.other, size().height - 2 * MARGIN.other];
    const fitting = Math.max(MIN_ZOOM, Math.min(1, width / (bounds.width || 1), height / (bounds.height || 1)));
    const zoom = fitting >= leastZoom ? fitting : CLOSE_ZOOM;
    const x = MARGIN.left + Math.max(0, width - bounds.width * zoom) / 2 - bounds.x * zoom;
    void flow.setViewport({
      zoom,
      x,
      y: MARGIN.other + Math.max(0, height - bounds.height * zoom) / 3 - bounds.y * zoom,
    });
  }

  const camera: Camera = {
    centre() {
      const { x, y, zoom } = flow.getViewport();
      return { x: (size().width / 2 - x) / zoom, y: (size().height / 2 - y) / zoom };
    },
    show(box) {
      hold();
      const { x, y, zoom } = flow.getViewport();
      const view = {
        x: (MARGIN.left - x) / zoom,
        y: -y / zoom,
        width: (size().width - MARGIN.left) / zoom,
        height: size().height / zoom,
      };
      const isInView = contains(view, box) && contains(view, { x: box.x + CARD.width, y: box.y + CARD.height });
      if (isInView && zoom >= READABLE_ZOOM) return;
      const [middle, near] = [centreOf({ ...box, ...CARD }), Math.max(zoom, CLOSE_ZOOM)];
      void flow.setViewport({
        zoom: near,
        x: size().width / 2 - middle.x * near,
        y: size().height / 2 - middle.y * near,
      });
    },
    showAll() {
      hold();
      fit(MIN_ZOOM);
    },
    follow() {
      isFollowing.current = true;
      fit();
    },
    zoomBy(factor) {
      hold();
      void flow.zoomTo(flow.getZoom() * factor);
    },
    panBy(offset) {
      hold();
      const { x, y, zoom } = flow.getViewport();
      void flow.setViewport({ x: x + offset.x, y: y + offset.y, zoom });
    },
  };

  const { size: count } = board.scene.value.placed;
  useLayoutEffect(() => {
    if (!flow.viewportInitialized) return;
    const isOpening = !board.camera;
    board.camera = camera;
    if (isFollowing.current) fit();
    const [chosen] = board.selected.peek();
    if (isOpening && chosen) board.reveal(chosen.id);
  }, [flow.viewportInitialized, count]);
  useLayoutEffect(() => () => (board.camera = undefined), []);
  return hold;
}
