import {
  clamp,
  closedHost,
  element,
  pictogram,
  showOverlay,
  unfocusedButton,
} from '@/lib/documents/web/page/dom/overlay';
import { WEIGHT_MEANINGS, WEIGHT_SHAPES, WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import styles from './bar.css?inline';
import type { Pointer } from './selecting';

export interface BarButton {
  label: string;
  meaning?: string;
  /** A button without one shows its label. */
  drawing?: SVGElement;
  showsLabel?: boolean;
  isCurrent?: boolean;
  /** Buttons that take the bar's place. */
  more?: BarButton[];
  run?(): void;
}

/** The words that a bar belongs to. */
export interface BarAnchor {
  getBoundingClientRect(): DOMRect;
  getClientRects(): Iterable<DOMRect>;
}

const TOOL_DRAWINGS = {
  highlight: 'm6 7.5-3.5 3.5v1.5H7L8.5 11M14.5 7.5l-3 3a1.4 1.4 0 0 1-2 0L6 7a1.4 1.4 0 0 1 0-2l3-3M2 15h12',
  note: 'M14 10a1.5 1.5 0 0 1-1.5 1.5H5L2 14V3.5A1.5 1.5 0 0 1 3.5 2h9A1.5 1.5 0 0 1 14 3.5ZM5 5.5h6M5 8h4',
  claim: 'M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM8 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7ZM7.9 8h.2',
  delete: 'M2 4h12M6 4V2h4v2M3.5 4l.7 10h7.6l.7-10M6.5 7v4.5M9.5 7v4.5',
  card: 'M3.5 2.5h9A1.5 1.5 0 0 1 14 4v8a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 12V4a1.5 1.5 0 0 1 1.5-1.5ZM10 2.5v11',
  more: 'M3 8h.5M7.75 8h.5M12.5 8h.5',
};

export function toolButton(tool: keyof typeof TOOL_DRAWINGS, button: BarButton): BarButton {
  return { ...button, drawing: pictogram(`tool ${tool}`, TOOL_DRAWINGS[tool]) };
}

export function weightButtons(choose: (weight: Weight) => void, current?: Weight): BarButton[] {
  return WEIGHTS.map((weight) => {
    const button = {
      label: WEIGHT_WORDS[weight],
      meaning: WEIGHT_MEANINGS[weight],
      isCurrent: current && weight === current,
      run: () => choose(weight),
    };
    return weight === 'neutral'
      ? toolButton('highlight', button)
      : { ...button, showsLabel: true, drawing: pictogram(weight, WEIGHT_SHAPES[weight]) };
  });
}

/** In pixels. */
const GAP = 8;
const REACH = 160;

/**
 * Where the bar stands, from the passage's own corner so that it can follow a scroll. That is above the passage, over
 * words that have been read, and clear of the menu that Edge shows below. Of a tall passage, it is above the pointer's line.
 */
function offsetFrom(passage: BarAnchor, { width, height }: DOMRect, pointer?: Pointer): Pointer {
  const whole = passage.getBoundingClientRect();
  const y = clamp(pointer?.y ?? Math.max(whole.top, 0), whole.top, whole.bottom);
  const lines = [...passage.getClientRects()].filter(
    (box) => box.height < REACH / 2 && box.top <= y && y <= box.bottom,
  );
  const line = lines.at(-1) ?? { top: y - GAP, bottom: y + GAP };
  const isNear = (edge: number): boolean => Math.abs(edge - y) < REACH;
  const above = (isNear(whole.top) ? whole.top : line.top) - GAP - height;
  const below = (isNear(whole.bottom) ? whole.bottom : line.bottom) + GAP;
  const middle = clamp(pointer?.x ?? whole.left + whole.width / 2, whole.left, whole.right);
  return {
    x: clamp(middle - width / 2, GAP, document.documentElement.clientWidth - width - GAP) - whole.left,
    y: (above >= 0 ? above : Math.min(below, innerHeight - height)) - whole.top,
  };
}

let closeShown: (() => void) | undefined;

/** Shows one bar at a time. It takes no focus, and goes at a key, at a click elsewhere, or once `stillHolds` is false. */
export function showBar(buttons: BarButton[], passage: BarAnchor, pointer?: Pointer, stillHolds = () => true): void {
  closeShown?.();
  const bar = element('div', 'surface bar');
  Object.assign(bar, { role: 'toolbar', ariaLabel: 'ARGUS' });
  const host = closedHost('argus-bar', styles, bar);
  const shown = new AbortController();
  const close = (): void => {
    shown.abort();
    host.remove();
  };
  closeShown = close;

  function buttonOf({ label, meaning, drawing, showsLabel = !drawing, isCurrent, more, run }: BarButton): HTMLElement {
    const onClick = (): void => {
      run?.();
      if (more) fill(more);
      else close();
    };
    const tip = element('span', 'surface tip', element('b', '', label), meaning ?? '');
    const parts = [drawing, showsLabel && element('span', 'label', label), drawing && tip];
    return Object.assign(unfocusedButton(onClick, ...parts.flatMap((part) => part || [])), {
      ariaLabel: label,
      ariaPressed: isCurrent === undefined ? null : String(isCurrent),
    });
  }

  let offset: Pointer;
  function follow(): void {
    const { left, top, bottom } = passage.getBoundingClientRect();
    let y = top + offset.y;
    // It stays in reach for as long as some of the passage is in sight.
    if (y < 0 && bottom > 0) y = bottom < REACH ? bottom + GAP : GAP;
    bar.style.translate = `${Math.round(left + offset.x)}px ${Math.round(y)}px`;
    bar.classList.toggle('high', y < REACH / 2);
  }
  function fill(offered: BarButton[]): void {
    bar.replaceChildren(...offered.map(buttonOf));
    offset = offsetFrom(passage, bar.getBoundingClientRect(), pointer);
    follow();
  }

  showOverlay(host, bar);
  fill(buttons);

  // Some sites drop their selection at any press of the mouse, which must not take the bar from under it.
  let isPressed = false;
  const options = { capture: true, passive: true, signal: shown.signal };
  addEventListener('pointerdown', ({ target }) => (target === host ? (isPressed = true) : close()), options);
  addEventListener('pointerup', () => setTimeout(() => (isPressed = false)), options);
  addEventListener('selectionchange', () => isPressed || stillHolds() || close(), options);
  addEventListener('keydown', ({ repeat }) => repeat || close(), options);
  addEventListener('scroll', follow, options);
  addEventListener('resize', close, options);
  addEventListener('blur', ({ target }) => target === window && close(), options);
  // To the site, these would be clicks outside its own menus and dialogs.
  for (const type of ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click'])
    bar.addEventListener(type, (event) => event.stopPropagation());
  bar.addEventListener('mousedown', (event) => event.preventDefault());
}
