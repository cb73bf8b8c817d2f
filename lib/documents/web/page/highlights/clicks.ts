const CONTROLS = 'a[href], button, input, textarea, select, label, summary, [role="button"], [role="link"]';

/** A click that neither works a control nor ends a selection, and so means nothing to the page. */
function isPlain(event: MouseEvent): boolean {
  if (!event.isTrusted || event.detail !== 1 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
    return false;
  const isControl = (target: EventTarget): boolean =>
    target instanceof HTMLElement && (target.isContentEditable || target.matches(CONTROLS));
  return !event.composedPath().some(isControl);
}

export function isUnderPointer({ clientX: x, clientY: y }: MouseEvent, target: Node, range: Range): boolean {
  // A dialog that covers a passage is not in its range.
  if (!range.intersectsNode(target)) return false;
  return [...range.getClientRects()].some((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
}

/** A pointer that moves further than this between press and release is selecting. */
const MAX_TRAVEL_PX = 4;
/** The time in which a second click would make it a double one, which selects a word. */
const DOUBLE_CLICK_MS = 250;

/** Only listens: the page gets every click as it would without ARGUS. Of overlapping passages, the shortest is meant. */
export function listenForClicks<Meant>(
  ranges: () => [Meant, Range][],
  onClick: (meant: Meant, range: Range, click: MouseEvent) => void,
): void {
  const options = { capture: true, passive: true };
  let pressed = { x: 0, y: 0 };
  let timer: ReturnType<typeof setTimeout> | undefined;
  addEventListener(
    'pointerdown',
    ({ x, y }) => {
      pressed = { x, y };
      clearTimeout(timer);
    },
    options,
  );
  addEventListener(
    'click',
    (event) => {
      const [target] = event.composedPath();
      const travel = Math.hypot(event.x - pressed.x, event.y - pressed.y);
      if (!(target instanceof Node) || travel > MAX_TRAVEL_PX || !isPlain(event)) return;
      const [hit] = ranges()
        .filter(([, range]) => isUnderPointer(event, target, range))
        .sort(([, a], [, b]) => a.toString().length - b.toString().length);
      if (hit) timer = setTimeout(() => onClick(...hit, event), DOUBLE_CLICK_MS);
    },
    options,
  );
}
