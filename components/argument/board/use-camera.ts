import { useReactFlow } from '@xyflow/react';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { boundsOf, CARD, centreOf, contains, type Rectangle } from '@/lib/argument/board/geometry';
import { isHidden } from '@/lib/argument/board/scene';
import { SUMMARY_WIDTH } from '@/lib/argument/board/summaries';
import type { BoardState, Camera } from './board-state';

export const MIN_ZOOM = 0.1;
export const MAX_ZOOM = 2;
/** Below this a card cannot be read. It gives way to a summary, and a large board opens on its corner instead. */
export const READABLE_ZOOM = 0.55;
const CLOSE_ZOOM = 0.75;
/** Clear of the tools. */
const MARGIN = { left: 92, other: 28, top: 52 };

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

  const freeSize = (): { width: number; height: number } => ({
    width: size().width - MARGIN.left - MARGIN.other,
    height: size().height - MARGIN.top - MARGIN.other,
  });

  function centreOn(box: Rectangle, zoom: number): void {
    const middle = centreOf({ ...box, ...CARD });
    void flow.setViewport({ zoom, x: size().width / 2 - middle.x * zoom, y: size().height / 2 - middle.y * zoom });
  }

  function fit(leastZoom = READABLE_ZOOM): void {
    const { placed: shown } = board.shown.peek();
    const bounds = boundsOf([...shown.values()].flatMap((placed) => (isHidden(placed) ? [] : placed.box)));
    const { height, width: whole } = freeSize();
    // From afar, the summary of a claim at the edge reaches beyond its card.
    const hasClaimAtEdge = [...shown.values()].some(({ card, box }) => card.claim && box.x === bounds.x);
    const isFar = leastZoom < READABLE_ZOOM && Math.min(whole / bounds.width, height / bounds.height) < READABLE_ZOOM;
    const overhang = isFar && hasClaimAtEdge ? 0.65 * SUMMARY_WIDTH.most : 0;
    const width = whole - overhang;
    const fitting = Math.max(MIN_ZOOM, Math.min(1, width / (bounds.width || 1), height / (bounds.height || 1)));
    const claim = shown.get(board.focused.peek()?.card.id ?? '');
    // A claim with many cards is read by scrolling from the claim, rather than in small type.
    if (claim && leastZoom >= READABLE_ZOOM && fitting < CLOSE_ZOOM) {
      const zoom = Math.min(1, width / bounds.width);
      const y = size().height / 2 - centreOf(claim.box).y * zoom;
      if (zoom < READABLE_ZOOM) centreOn(claim.box, CLOSE_ZOOM);
      else void flow.setViewport({ zoom, x: MARGIN.left + width / 2 - centreOf(bounds).x * zoom, y });
      return;
    }
    const zoom = fitting >= leastZoom ? fitting : CLOSE_ZOOM;
    const x = MARGIN.left + overhang + Math.max(0, width - bounds.width * zoom) / 2 - bounds.x * zoom;
    void flow.setViewport({
      zoom,
      x,
      y: MARGIN.top + Math.max(0, height - bounds.height * zoom) / 3 - bounds.y * zoom,
    });
  }

  const camera: Camera = {
    centre() {
      const { x, y, zoom } = flow.getViewport();
      return { x: (size().width / 2 - x) / zoom, y: (size().height / 2 - y) / zoom };
    },
    shape() {
      const { width, height } = freeSize();
      return Math.min(Math.max(width / height || 1, 0.5), 2.5);
    },
    readableWidth: () => freeSize().width / CLOSE_ZOOM,
    remember() {
      const [viewport, wasFollowing] = [flow.getViewport(), isFollowing.current];
      return () => {
        isFollowing.current = wasFollowing;
        void flow.setViewport(viewport);
      };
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
      if (!isInView || zoom < READABLE_ZOOM) centreOn(box, Math.max(zoom, CLOSE_ZOOM));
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

  const { size: count } = board.shown.value.placed;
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
