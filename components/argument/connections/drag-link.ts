import type { Point } from '@/lib/argument/point';
import './drag-link.css';

/** What a drag needs of the surface that it crosses. Points are in the window. */
export interface LinkSurface {
  /** Where the line starts now, as the surface may have moved. */
  origin(): Point;
  /** Near the edges of this box, the surface is moved along. */
  bounds(): DOMRect;
  moveBy(distance: Point): void;
  targetAt(point: Point): string | undefined;
  /** Called with nothing when no target is under the pointer, and at the end. */
  light(id: string | undefined): void;
  onDrop(id: string, point: Point): void;
}

/** Less movement than this is a click. */
const DRAG_THRESHOLD = 4;
const EDGE = 48;
/** In pixels a millisecond, at the very edge. It doubles beyond. */
const EDGE_SPEED = 0.8;

function pull(position: number, start: number, end: number): number {
  const depth = Math.max(0, position - (end - EDGE)) - Math.max(0, start + EDGE - position);
  return Math.max(-2, Math.min(2, depth / EDGE)) * EDGE_SPEED;
}

function drawLine(line: HTMLElement, from: Point, to: Point): void {
  const [across, down] = [to.x - from.x, to.y - from.y];
  line.style.width = `${Math.hypot(across, down)}px`;
  line.style.transform = `translate(${from.x}px, ${from.y}px) rotate(${Math.atan2(down, across)}rad)`;
}

/** Follows a press on a link handle. It listens on the window, since a virtual list may drop the handle meanwhile. */
export function dragLink(press: PointerEvent, surface: LinkSurface): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const line = Object.assign(document.createElement('div'), { className: 'link-line' });
  let pointer: Point = { x: press.clientX, y: press.clientY };
  let frameAt = 0;

  function follow(time: number): void {
    if (listening.signal.aborted) return;
    const { left, right, top, bottom } = surface.bounds();
    const elapsed = Math.min(50, time - (frameAt || time));
    frameAt = time;
    surface.moveBy({ x: pull(pointer.x, left, right) * elapsed, y: pull(pointer.y, top, bottom) * elapsed });
    surface.light(surface.targetAt(pointer));
    const origin = surface.origin();
    drawLine(line, { x: origin.x, y: Math.max(top, Math.min(bottom, origin.y)) }, pointer);
    requestAnimationFrame(follow);
  }

  function move({ clientX, clientY }: PointerEvent): void {
    pointer = { x: clientX, y: clientY };
    if (line.isConnected || Math.hypot(clientX - press.clientX, clientY - press.clientY) < DRAG_THRESHOLD) return;
    document.body.append(line);
    // The capture also keeps the release from being a click on whatever lies under it.
    document.body.setPointerCapture(press.pointerId);
    requestAnimationFrame(follow);
  }

  function end(): void {
    listening.abort();
    line.remove();
    surface.light(undefined);
  }

  function drop(): void {
    const id = line.isConnected ? surface.targetAt(pointer) : undefined;
    end();
    // A popover that opened during the release would be dismissed by it.
    if (id) setTimeout(() => surface.onDrop(id, pointer));
  }

  addEventListener('pointermove', move, options);
  addEventListener('pointerup', drop, options);
  addEventListener('pointercancel', end, options);
  addEventListener('keydown', ({ key }) => key === 'Escape' && end(), options);
}
