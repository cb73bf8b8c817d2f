import { WEIGHTS, type Weight } from '@/lib/model/weight';
import css from './highlights.css?inline';

export interface Mark {
  range: Range;
  weight: Weight;
  isChanged: boolean;
}

const FLASH_MS = 1600;

let sheet: CSSStyleSheet | undefined;
let flashTimer: ReturnType<typeof setTimeout> | undefined;

/** Checked at every painting, since a page that assigns its own adopted sheets drops ours. */
function adoptStyles(tree: Document | ShadowRoot): void {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
  }
  if (!tree.adoptedStyleSheets.includes(sheet)) tree.adoptedStyleSheets.push(sheet);
}

function register(name: string, ranges: Range[], priority = 0): void {
  if (ranges.length === 0) {
    CSS.highlights.delete(`argus-${name}`);
    return;
  }
  CSS.highlights.set(`argus-${name}`, Object.assign(new Highlight(...ranges), { priority }));
}

/** Replaces all that is painted. No node or attribute of the page is touched. */
export function paint(marks: Mark[]): void {
  for (const tree of new Set(marks.map(({ range }) => range.startContainer.getRootNode()))) {
    if (tree instanceof Document || tree instanceof ShadowRoot) adoptStyles(tree);
  }
  const rangesOf = (chosen: (mark: Mark) => boolean): Range[] => marks.filter(chosen).map(({ range }) => range);
  for (const weight of WEIGHTS)
    register(
      weight,
      rangesOf((mark) => mark.weight === weight),
    );
  register(
    'changed',
    rangesOf((mark) => mark.isChanged),
    1,
  );
}

/** Draws the eye to one passage among the painted ones. */
export function flash(range: Range): void {
  register('sought', [range], 2);
  clearTimeout(flashTimer);
  flashTimer = setTimeout(() => register('sought', []), FLASH_MS);
}
