import { CARD, centreOf } from './geometry';
import type { Outline } from './outline';
import { type BoardScene, isHidden, type Placed } from './scene';

/** The room, in pixels of the screen, in which a claim is written out from afar. */
export interface SummarySize {
  width: number;
  /** How far its middle is right of the card's. */
  shift: number;
  /** With none, there is room for its number alone. */
  lines: number;
  hasTally: boolean;
}

/** A summary covers other cards rather than be narrower than `wanted`, but never another summary. */
export const SUMMARY_WIDTH = { least: 56, wanted: 104, most: 176 };
const LINE = 13;
const MAX_LINES = 7;
/** A summary's border, and the space between two. */
const FRAME = 4;

export function summarySizes({ placed }: BoardScene, { claims }: Outline, zoom: number): Map<string, SummarySize> {
  const shown = [...placed.values()].filter((each) => !isHidden(each));
  const shownClaims = shown.filter(({ card }) => claims.has(card.id));

  function sizeOf(claim: Placed): SummarySize {
    const middle = centreOf(claim.box);
    // How far it may reach to the left and to the right, before it meets a summary, and before it meets anything.
    const limit = { left: SUMMARY_WIDTH.most, right: SUMMARY_WIDTH.most };
    let height = Infinity;
    for (const { box } of shownClaims.filter((other) => other !== claim)) {
      const [x, y] = [Math.abs(box.x - claim.box.x) * zoom, Math.abs(box.y - claim.box.y) * zoom];
      const side = box.x < claim.box.x ? 'left' : 'right';
      if (x > 1.75 * y) limit[side] = Math.min(limit[side], (x - FRAME) / 2);
      else height = Math.min(height, y);
    }
    const free = { ...limit };
    for (const { box } of shown) {
      if (Math.abs(centreOf(box).y - middle.y) > box.height / 2 + 2 * CARD.height) continue;
      if (box.x > middle.x) free.right = Math.min(free.right, (box.x - middle.x) * zoom - FRAME);
      else if (box.x + box.width < middle.x)
        free.left = Math.min(free.left, (middle.x - box.x - box.width) * zoom - FRAME);
    }
    const reach = (side: 'left' | 'right'): number =>
      free.left + free.right >= SUMMARY_WIDTH.wanted ? free[side] : Math.min(limit[side], SUMMARY_WIDTH.wanted / 2);
    const width = Math.floor(Math.min(SUMMARY_WIDTH.most, reach('left') + reach('right')));
    const shift = Math.max(width / 2 - reach('left'), Math.min(0, reach('right') - width / 2));
    const lines = width < SUMMARY_WIDTH.least ? 0 : Math.min(MAX_LINES, Math.floor((height - FRAME) / LINE));
    const hasTally = lines > 2;
    return { width, shift: Math.round(shift), lines: Math.max(0, lines - Number(hasTally)), hasTally };
  }
  return new Map(shownClaims.map((claim) => [claim.card.id, sizeOf(claim)]));
}
