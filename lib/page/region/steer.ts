import type { Box } from '@/lib/model/region';

const STEP = 20;
const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export function middleOf({ left, top, right, bottom }: Box): Box {
  const [x, y] = [Math.round((right - left) / 4), Math.round((bottom - top) / 4)];
  return { left: left + x, top: top + y, right: right - x, bottom: bottom - y };
}

/** An arrow moves the box, or with Shift its lower right corner, and with Alt by one pixel. Nothing for another key. */
export function steer(box: Box, { key, shiftKey, altKey }: KeyboardEvent, view: Box): Box | undefined {
  const [x, y] = DIRECTIONS[key]?.map((sign) => sign * (altKey ? 1 : STEP)) ?? [];
  if (x === undefined || y === undefined) return undefined;
  const { left, top, right, bottom } = box;
  if (shiftKey) {
    return {
      left,
      top,
      right: clamp(right + x, left + 1, view.right),
      bottom: clamp(bottom + y, top + 1, view.bottom),
    };
  }
  const across = clamp(x, view.left - left, view.right - right);
  const down = clamp(y, view.top - top, view.bottom - bottom);
  return { left: left + across, top: top + down, right: right + across, bottom: bottom + down };
}
