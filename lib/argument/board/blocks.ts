// Cards that are laid out together, and the ways to put such blocks beside one another.

import type { Point } from '../point';
import { boundsOf, CARD, PITCH, type Rectangle } from './geometry';

export interface CardBlock {
  width: number;
  height: number;
  /** By id, from the block's own corner. */
  places: Map<string, Point>;
}

export const isEmptyBlock = ({ places }: CardBlock): boolean => places.size === 0;

function joinBlocks(parts: [CardBlock, Point][]): CardBlock {
  const { width, height } = boundsOf(parts.map(([block, corner]): Rectangle => ({ ...block, ...corner })));
  const places = new Map<string, Point>();
  for (const [block, corner] of parts)
    for (const [id, { x, y }] of block.places) places.set(id, { x: x + corner.x, y: y + corner.y });
  return { width, height, places };
}

export const blockOf = (id: string, { width, height }: Pick<CardBlock, 'width' | 'height'> = CARD): CardBlock => ({
  width,
  height,
  places: new Map([[id, { x: 0, y: 0 }]]),
});

export const gridOf = (ids: string[], columns: number): CardBlock =>
  joinBlocks(
    ids.map((id, index) => [blockOf(id), { x: (index % columns) * PITCH.x, y: Math.floor(index / columns) * PITCH.y }]),
  );

/** One after another along an axis. Across it they are level at their start, or `centred`. */
export function lineUp(axis: 'x' | 'y', blocks: CardBlock[], gap: number, { centred = false } = {}): CardBlock {
  const [along, across] = axis === 'x' ? (['width', 'height'] as const) : (['height', 'width'] as const);
  const filled = blocks.filter((block) => !isEmptyBlock(block));
  const most = Math.max(...filled.map((block) => block[across]));
  let next = 0;
  return joinBlocks(
    filled.map((block) => {
      const [start, side] = [next, centred ? Math.round((most - block[across]) / 2) : 0];
      next += block[along] + gap;
      return [block, axis === 'x' ? { x: start, y: side } : { x: side, y: start }];
    }),
  );
}

function breakInto<Item>(items: Item[], sizeOf: (item: Item) => number, limit: number): Item[][] {
  const runs: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    if (used + sizeOf(item) > limit) {
      runs.push([]);
      used = 0;
    }
    runs.at(-1)?.push(item);
    used += sizeOf(item);
  }
  return runs;
}

/** Top to bottom, and on in a new column where one would be higher than `height`. */
export const inColumns = (blocks: CardBlock[], gap: number, height: number): CardBlock[] =>
  breakInto(blocks, (block) => block.height + gap, height + gap).map((column) => lineUp('y', column, gap));

const WIDTHS_TRIED = 40;

/** In rows like words, at the width that shows them largest on a screen of this shape: its width over its height. */
export function wrapBlocks(blocks: CardBlock[], gap: number, shape: number): CardBlock {
  const filled = blocks.filter((block) => !isEmptyBlock(block));
  const widthOf = (row: CardBlock[]): number => row.reduce((sum, { width }) => sum + width + gap, 0);
  const heightOf = (row: CardBlock[]): number => Math.max(...row.map(({ height }) => height + gap));
  const area = filled.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0);
  let [best, least]: [CardBlock[][], number] = [[], Infinity];
  for (let step = WIDTHS_TRIED; step > 0; step -= 1) {
    const rows = breakInto(filled, ({ width }) => width + gap, (Math.sqrt(area * shape) * 2.5 * step) / WIDTHS_TRIED);
    const height = rows.reduce((sum, row) => sum + heightOf(row), 0);
    const extent = Math.max(...rows.map(widthOf), height * shape);
    if (extent < least) [best, least] = [rows, extent];
  }
  return lineUp(
    'y',
    best.map((row) => lineUp('x', row, gap)),
    gap,
  );
}
