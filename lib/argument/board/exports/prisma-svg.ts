import { boundsOf, curveBetween, type Rectangle } from '../geometry';
import { excludedCount, type Phase, type PhaseName } from '../prisma';
import { INK, rectangle, svgDocument, textLines, wrap } from './svg';

const WORDS: Record<PhaseName, [counted: string, excluded: string]> = {
  identification: ['Records identified', 'Records removed before screening'],
  screening: ['Records screened', 'Records excluded'],
  eligibility: ['Reports assessed for eligibility', 'Reports excluded'],
  inclusion: ['Studies included in review', 'Studies excluded'],
};
const [WIDTH, SPACE, SIZE] = [300, 44, 13];

function arrow(from: Rectangle, to: Rectangle): string {
  const { path, arrowhead } = curveBetween(from, to);
  return `<path d="${path}" fill="none" stroke="${INK}"/><path d="${arrowhead}" fill="${INK}"/>`;
}

function drawBox(box: Rectangle, lines: string[]): string {
  const y = box.y + box.height / 2 - (lines.length - 1) * SIZE * 0.7 + 4;
  return rectangle(box, `fill="#fff" stroke="${INK}"`) + textLines(lines, { x: box.x + 14, y }, SIZE, `fill="${INK}"`);
}

/** The flow diagram: the phases downwards, and beside each what it excluded and why. */
export function writePrismaSvg(phases: Phase[]): string {
  const [parts, boxes]: [string[], Rectangle[]] = [[], []];
  let above: Rectangle | undefined;
  for (const phase of phases) {
    const [counted, excluded] = WORDS[phase.name];
    const reasons = phase.excluded.flatMap(({ reason, count }) =>
      wrap(`${reason} (n = ${count})`, (WIDTH - 28) / SIZE),
    );
    const box = {
      x: 44,
      y: above ? above.y + above.height + SPACE : 0,
      width: WIDTH,
      height: Math.max(104, 48 + reasons.length * 18),
    };
    const [band, side] = [
      { ...box, x: 0, width: 30 },
      { ...box, x: box.x + WIDTH + SPACE },
    ];
    const middle = { x: 19, y: box.y + box.height / 2 };
    const turned = `fill="${INK}" font-weight="600" text-anchor="middle" transform="rotate(-90 ${middle.x} ${middle.y})"`;
    parts.push(
      rectangle(band, 'rx="6" fill="#cfe0f5"'),
      textLines(wrap(phase.section.text, box.height / 12, 1), middle, 12, turned),
    );
    parts.push(drawBox(box, [`${counted} (n = ${phase.count})`]));
    if (above) parts.push(arrow(above, box));
    if (phase.name !== 'inclusion' || reasons.length > 0)
      parts.push(drawBox(side, [`${excluded} (n = ${excludedCount(phase)})`, ...reasons]), arrow(box, side));
    boxes.push(band, side);
    above = box;
  }
  return svgDocument('PRISMA 2020 flow diagram', boundsOf(boxes), parts);
}
