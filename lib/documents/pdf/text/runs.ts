import type { TextContent, TextItem, TextStyle } from 'pdfjs-dist/types/src/display/api';
import type { Typeface } from '../drawing/drawing';
import { withBaselinesMended } from './baselines';
import { withoutLetterSpacing } from './scripts';
import type { TaggedPart } from './tags';

/** A stretch of one baseline, in a frame turned so that the text is upright and `baseline` grows downwards. */
export interface Stretch {
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** Degrees anticlockwise from the page's own x axis. */
  angle: number;
}

/** A box in that frame. */
export type Area = Record<'left' | 'right' | 'top' | 'bottom', number>;

/** `ink` says how far along the item each UTF-16 unit that is no space starts and ends: two numbers for each. */
export type PlacedItem = TextItem & { ink?: number[] };

/** One text item of pdf.js. */
export interface Run extends Stretch {
  /** Its place among the page's items that are not empty. */
  item: number;
  text: string;
  font: string;
  fontFamily: string;
  widths?: Typeface['widths'];
  ink?: PlacedItem['ink'];
  followsSpace: boolean;
  isRightToLeft?: boolean;
  /** What a tagged PDF says it is part of, where that is not the running text. */
  tagged?: TaggedPart;
}

/** A scanned page's recognised text is seldom quite level. */
const SKEW_DEGREES = 4;

function toRun(item: PlacedItem, style: TextStyle | undefined): Omit<Run, 'item' | 'followsSpace' | 'font'> {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = item.transform as number[];
  const degrees = (Math.atan2(b, a) * 180) / Math.PI - (style?.vertical ? 90 : 0);
  const square = Math.round(degrees / 90) * 90;
  const angle = (Math.round(Math.abs(degrees - square) < SKEW_DEGREES ? square : degrees) + 360) % 360;
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const size = Math.hypot(c, d) || 1;
  const left = x * cos + y * sin;
  return {
    text: withoutLetterSpacing(item.str),
    ink: item.ink,
    left,
    right: left + (style?.vertical ? item.height : item.width),
    // Vertical writing is placed by the middle of its characters.
    baseline: x * sin - y * cos + (style?.vertical ? size * 0.32 : 0),
    size,
    angle,
    fontFamily: style?.fontFamily ?? 'sans-serif',
  };
}

/** Some programs fake bold type or a shadow by printing the same text twice. */
function overprints(run: Run, earlier: Run): boolean {
  const tolerance = Math.min(run.size * 0.12, (run.right - run.left) / 3);
  return Math.abs(run.left - earlier.left) < tolerance && Math.abs(run.baseline - earlier.baseline) < tolerance;
}

export const printedItems = ({ items }: TextContent): TextItem[] =>
  items.filter((item): item is TextItem => 'str' in item && item.str !== '');

export function readRuns(
  content: TextContent,
  typefaces: Map<string, Typeface>,
  tags: Map<TextItem, TaggedPart>,
): Run[] {
  const printed = printedItems(content);
  const lastWithText = new Map<string, Run>();
  const runs: Run[] = [];
  printed.forEach((item, index) => {
    if (!item.str.trim()) return;
    const followsSpace = printed[index - 1]?.str.trim() === '';
    const { name: font = item.fontName, widths } = typefaces.get(item.fontName) ?? {};
    const run = {
      ...toRun(item, content.styles[item.fontName]),
      item: index,
      followsSpace,
      font,
      widths,
      tagged: tags.get(item),
    };
    const duplicate = lastWithText.get(run.text);
    if (duplicate && overprints(run, duplicate)) return;
    lastWithText.set(run.text, run);
    runs.push(run);
  });
  return withBaselinesMended(runs);
}

export const widthOf = ({ left, right }: Pick<Stretch, 'left' | 'right'>): number => right - left;

/** How much of the x axis two things share. Negative for the gap between them. */
export function overlapOf(a: Pick<Stretch, 'left' | 'right'>, b: Pick<Stretch, 'left' | 'right'>): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}
