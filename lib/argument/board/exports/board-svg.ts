import { boundsOf, CARD } from '../geometry';
import { CONNECTOR_COLOURS, isAgainst } from '../kinds';
import { outlineOf } from '../outline';
import { cardColour, cardFoot, cardHeading, cardWords, linkWords } from '../plan';
import { type Route, routeOf } from '../routes';
import { type BoardScene, isHidden, type LinkSegment, type Placed, sceneOf, sectionsOf } from '../scene';
import { blankClaimIds } from './listed-claims';
import { INK, QUIET, rectangle, svgDocument, textLines, textWidthOf, wrap } from './svg';

const INSET = 12;

function drawSection({ card, box }: Placed): string {
  const title = wrap(cardWords(card, 200), (box.width - 32) / 14, 1);
  return (
    rectangle(box, 'rx="14" fill="#f6f6f3" stroke="#d8d8d2"') +
    textLines(title, { x: box.x + 16, y: box.y + 29 }, 14, `fill="${INK}" font-weight="600"`)
  );
}

function drawCard({ card, box }: Placed, number = ''): string {
  const [colour] = cardColour(card);
  const write = (text: string, down: number, size: number, lines: number, style: string): string =>
    textLines(wrap(text, (CARD.width - 2 * INSET) / size, lines), { x: box.x + INSET, y: box.y + down }, size, style);
  return [
    `<g opacity="${card.stale ? 0.5 : 1}">`,
    rectangle(box, `rx="10" fill="#fff" stroke="${colour}" stroke-width="${card.claim ? 2 : 1}"`),
    write(`${cardHeading(card)} ${number}`, 22, 11, 1, `fill="${colour}" font-weight="600"`),
    write(cardWords(card, 240), 42, 13, 4, `fill="${INK}"`),
    write(cardFoot(card), CARD.height - 11, 11, 1, `fill="${QUIET}"`),
    '</g>',
  ].join('');
}

function drawStretch({ link, isFirst }: LinkSegment, { path, arrowhead, word }: Route): string {
  const [[colour], words] = [CONNECTOR_COLOURS[link.type], linkWords(link)];
  const line = `<path d="${path}" fill="none" stroke="${colour}" stroke-width="1.5"${isAgainst(link.type) ? ' stroke-dasharray="6 4"' : ''}/><path d="${arrowhead}" fill="${colour}"/>`;
  if (!isFirst || !word) return line;
  const { x, y } = word;
  const width = textWidthOf(words) * 11 + 10;
  return (
    line +
    rectangle({ x: x - width / 2, y: y - 9, width, height: 18 }, 'rx="9" fill="#fff"') +
    textLines([words], { x, y: y + 4 }, 11, `fill="${colour}" text-anchor="middle"`)
  );
}

/** The board as it lies, on white. */
export function writeBoardSvg({ plan }: BoardScene): string {
  const blankIds = blankClaimIds(plan);
  const scene = sceneOf({ ...plan, cards: new Map([...plan.cards].filter(([id]) => !blankIds.has(id))) });
  const { claims } = outlineOf(plan);
  const shown = [...scene.placed.values()].filter((placed) => !isHidden(placed));
  const cards = shown.filter(({ card }) => card.node.kind !== 'section');
  return svgDocument(plan.document.session.name, boundsOf(shown.map(({ box }) => box)), [
    ...sectionsOf(scene).map(drawSection),
    ...scene.stretches.map((stretch) => drawStretch(stretch, routeOf(scene, stretch))),
    ...cards.map((placed) => drawCard(placed, claims.get(placed.card.id)?.number)),
  ]);
}
