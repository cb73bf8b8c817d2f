import { boundsOf, CARD, curveBetween } from '../geometry';
import { CONNECTOR_COLOURS, isAgainst } from '../kinds';
import { cardColour, cardFoot, cardName, cardWords, linkWords } from '../plan';
import { type BoardScene, isHidden, type LinkSegment, type Placed, sectionsOf } from '../scene';
import { INK, QUIET, rectangle, svgDocument, textLines, textWidthOf, wrap } from './svg';

const INSET = 12;

function drawSection({ card, box }: Placed): string {
  const title = wrap(cardWords(card, 200), (box.width - 32) / 14, 1);
  return (
    rectangle(box, 'rx="14" fill="#f6f6f3" stroke="#d8d8d2"') +
    textLines(title, { x: box.x + 16, y: box.y + 29 }, 14, `fill="${INK}" font-weight="600"`)
  );
}

function drawCard({ card, box }: Placed): string {
  const [colour] = cardColour(card);
  const write = (text: string, down: number, size: number, lines: number, style: string): string =>
    textLines(wrap(text, (CARD.width - 2 * INSET) / size, lines), { x: box.x + INSET, y: box.y + down }, size, style);
  return [
    `<g opacity="${card.stale ? 0.5 : 1}">`,
    rectangle(box, `rx="10" fill="#fff" stroke="${colour}" stroke-width="${card.claim ? 2 : 1}"`),
    write(cardName(card), 22, 11, 1, `fill="${colour}" font-weight="600"`),
    write(cardWords(card, 240), 42, 13, 4, `fill="${INK}"`),
    write(cardFoot(card), CARD.height - 11, 11, 1, `fill="${QUIET}"`),
    '</g>',
  ].join('');
}

function drawStretch({ placed }: BoardScene, { link, fromId, toId, isFirst }: LinkSegment): string {
  const { path, arrowhead, at, hasRoomForWord } = curveBetween(
    (placed.get(fromId) as Placed).box,
    (placed.get(toId) as Placed).box,
  );
  const [[colour], words, { x, y }] = [CONNECTOR_COLOURS[link.type], linkWords(link), at(0.5)];
  const line = `<path d="${path}" fill="none" stroke="${colour}" stroke-width="1.5"${isAgainst(link.type) ? ' stroke-dasharray="6 4"' : ''}/><path d="${arrowhead}" fill="${colour}"/>`;
  if (!isFirst || !hasRoomForWord) return line;
  const width = textWidthOf(words) * 11 + 10;
  return (
    line +
    rectangle({ x: x - width / 2, y: y - 9, width, height: 18 }, 'rx="9" fill="#fff"') +
    textLines([words], { x, y: y + 4 }, 11, `fill="${colour}" text-anchor="middle"`)
  );
}

/** The board as it lies, on white. */
export function writeBoardSvg(scene: BoardScene): string {
  const shown = [...scene.placed.values()].filter((placed) => !isHidden(placed));
  return svgDocument(scene.plan.document.session.name, boundsOf(shown.map(({ box }) => box)), [
    ...sectionsOf(scene).map(drawSection),
    ...scene.stretches.map((stretch) => drawStretch(scene, stretch)),
    ...shown.filter(({ card }) => card.node.kind !== 'section').map(drawCard),
  ]);
}
