import { WEIGHTS, type Weight } from '@/lib/model/weight';
import css from './highlights.css?inline';

declare global {
  /** Firefox lets no content script list the page's highlights. */
  var argusHighlightNames: Set<string> | undefined;
}

export interface PaintedRange {
  range: Range;
  weight: Weight;
  isChanged: boolean;
}

const FLASH_MS = 1600;

let flashTimer: ReturnType<typeof setTimeout> | undefined;

/** Gives what brings a style sheet to some ranges. Call that at every painting, since a page may drop adopted sheets. */
export function styleAdopter(styles: string): (ranges: Range[]) => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return (ranges) => {
    for (const tree of new Set(ranges.map((range) => range.startContainer.getRootNode()))) {
      const canAdopt = tree instanceof Document || tree instanceof ShadowRoot;
      if (canAdopt && !tree.adoptedStyleSheets.includes(sheet)) tree.adoptedStyleSheets.push(sheet);
    }
  };
}

const adoptStyles = styleAdopter(css);

export function registerHighlight(name: string, ranges: Range[], priority = 0): void {
  const registry = globalThis.argusHighlightsHidden ?? CSS.highlights;
  if (ranges.length === 0) {
    registry.delete(`argus-${name}`);
    return;
  }
  globalThis.argusHighlightNames ??= new Set();
  globalThis.argusHighlightNames.add(`argus-${name}`);
  registry.set(`argus-${name}`, Object.assign(new Highlight(...ranges), { priority }));
}

/** Replaces all that is painted. No node or attribute of the page is touched. */
export function paint(marks: PaintedRange[]): void {
  adoptStyles(marks.map(({ range }) => range));
  const rangesOf = (chosen: (mark: PaintedRange) => boolean): Range[] => marks.filter(chosen).map(({ range }) => range);
  for (const weight of WEIGHTS)
    registerHighlight(
      weight,
      rangesOf((mark) => mark.weight === weight),
    );
  registerHighlight(
    'changed',
    rangesOf((mark) => mark.isChanged),
    1,
  );
}

/** Draws the eye to one passage among the painted ones. */
export function flash(range: Range): void {
  adoptStyles([range]);
  registerHighlight('sought', [range], 2);
  clearTimeout(flashTimer);
  flashTimer = setTimeout(() => registerHighlight('sought', []), FLASH_MS);
}
