// Where a run's letters stand, of which pdf.js gives only the start and the end.
import { type Run, widthOf } from './text/runs';

const FAMILIES = [
  '"Times New Roman", "Liberation Serif", Times, serif',
  'Arial, "Liberation Sans", Helvetica, sans-serif',
  'monospace',
];

let ruler: OffscreenCanvasRenderingContext2D | undefined;
let lastFont = '';

/** In ems, as the browser sets it. */
export function measure(text: string, family: string): number {
  ruler ??= new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const font = `100px ${family}`;
  if (lastFont !== font) ruler.font = lastFont = font;
  return ruler.measureText(text).width / 100;
}

const families = new WeakMap<object, string>();

/** Of the families that every computer has, the one whose letters are closest in their proportions to a run's. */
export function familyFor({ widths, fontFamily }: Run): string {
  if (!widths || widths.size < 12) return fontFamily;
  if (!families.has(widths)) {
    const misfits = FAMILIES.map((family) => {
      const ratios = [...widths].flatMap(([letter, width]) =>
        /^[a-z]$/.test(letter) ? Math.log(width / measure(letter, family)) : [],
      );
      const mean = ratios.reduce((sum, ratio) => sum + ratio, 0) / ratios.length;
      return ratios.reduce((sum, ratio) => sum + (ratio - mean) ** 2, 0);
    });
    const best = Math.min(...misfits);
    families.set(widths, best > 0 ? (FAMILIES[misfits.indexOf(best)] ?? fontFamily) : fontFamily);
  }
  return families.get(widths) as string;
}

/** From where its glyphs are set. Nothing unless they follow each other and fill the run. */
function drawnShares(run: Run): number[] | undefined {
  const { text, ink, size } = run;
  const width = widthOf(run);
  if (ink?.length !== text.replace(/\s/g, '').length * 2 || run.isRightToLeft) return undefined;
  if (Math.abs(ink[0] ?? size) > size / 3 || Math.abs((ink.at(-1) ?? 0) - width) > size / 3) return undefined;
  let passed = 0;
  const starts = text
    .split('')
    .map((unit) => (/\s/.test(unit) ? (ink[passed - 1] ?? 0) : (ink[(passed += 2) - 2] as number)));
  const shares = starts.map((start, index) => ((starts[index + 1] ?? width) - (index && start)) / width);
  return shares.every((share) => share * width > -size) ? shares : undefined;
}

/** From its font's widths, with whatever is left over in the spaces, which is how a line is justified. */
function estimatedShares(run: Run): number[] | undefined {
  const { text, widths, size } = run;
  if (!widths || run.isRightToLeft) return undefined;
  const units = text.split('');
  const letters = units.map((unit) => (unit === ' ' ? 0 : (widths.get(unit) ?? 0.5) * size));
  const [ink, spaces] = [letters.reduce((sum, width) => sum + width, 0), units.filter((unit) => unit === ' ').length];
  const space = spaces > 0 ? (widthOf(run) - ink) / spaces : 0;
  if (!(ink > 0) || space < 0 || space > size * 1.5) return undefined;
  return letters.map((width, index) => (units[index] === ' ' ? space : width) / (ink + space * spaces));
}

/** The share of a run's width that each of its UTF-16 units takes, if that can be known. */
export const sharesOf = (run: Run): number[] | undefined => drawnShares(run) ?? estimatedShares(run);

/** Where an offset falls along its run. */
export function positionIn(run: Run, offset: number): number {
  let share = offset <= 0 ? 0 : 1;
  if (offset > 0 && offset < run.text.length) {
    share =
      sharesOf(run)
        ?.slice(0, offset)
        .reduce((sum, part) => sum + part, 0) ??
      measure(run.text.slice(0, offset), run.fontFamily) / (measure(run.text, run.fontFamily) || 1);
  }
  return run.left + widthOf(run) * (run.isRightToLeft ? 1 - share : share);
}
