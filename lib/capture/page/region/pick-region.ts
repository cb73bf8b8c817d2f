import { clamp, closedHost, element } from '@/lib/documents/web/page/dom/overlay';
import type { Box, Region } from '@/lib/model/region';
import styles from './region.css?inline';

/** A shorter drag is a click that slipped. */
const LEAST_DRAG = 4;

function boxInView(): Box {
  const { offsetLeft: left, offsetTop: top, width, height } = visualViewport as VisualViewport;
  return { left, top, right: left + width, bottom: top + height };
}

function toRegion(box: Box): Region {
  const { offsetLeft: left, offsetTop: top, scale } = visualViewport as VisualViewport;
  return { box, pixelRatio: devicePixelRatio, viewportWidth: innerWidth, pinch: { left, top, scale } };
}

function between(from: PointerEvent, to: PointerEvent): Box {
  const [xs, ys] = [
    [from.clientX, to.clientX],
    [from.clientY, to.clientY],
  ];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

let cancelCurrent: (() => void) | undefined;

export function cancelRegion(): void {
  cancelCurrent?.();
}

const STEP = 20;
const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function middleOf({ left, top, right, bottom }: Box): Box {
  const [x, y] = [Math.round((right - left) / 4), Math.round((bottom - top) / 4)];
  return { left: left + x, top: top + y, right: right - x, bottom: bottom - y };
}

/** An arrow moves the box, or with Shift its lower right corner, and with Alt by one pixel. Nothing for another key. */
function steer(box: Box, { key, shiftKey, altKey }: KeyboardEvent, view: Box): Box | undefined {
  const [x, y] = DIRECTIONS[key]?.map((sign) => sign * (altKey ? 1 : STEP)) ?? [];
  if (x === undefined || y === undefined) return undefined;
  const { left, top, right, bottom } = box;
  if (shiftKey) {
    return {
      left,
      top,
      right: clamp(right + x, left + 1, view.right),
      bottom: clamp(bottom + y, top + 1, view.bottom),
    };
  }
  const across = clamp(x, view.left - left, view.right - right);
  const down = clamp(y, view.top - top, view.bottom - bottom);
  return { left: left + across, top: top + down, right: right + across, bottom: bottom + down };
}

/** Lets the user place a rectangle over what the tab shows. Nothing if they cancel. */
export function pickRegion(): Promise<Region | undefined> {
  cancelRegion();
  const size = element('span', 'size');
  size.role = 'status';
  const outline = element('div', 'outline', size);
  const keys = element('span', '', 'Or place it with the arrows, size it with Shift, and press Enter. Esc cancels.');
  const dialog = element('dialog', '', outline, element('p', '', 'Drag a rectangle', keys)) as HTMLDialogElement;
  dialog.ariaLabel = 'Capture region';
  const host = closedHost('argus-region', styles, dialog);
  const { promise, resolve } = Promise.withResolvers<Region | undefined>();
  let box: Box | undefined;
  let pressed: PointerEvent | undefined;

  function show(next: Box | undefined): void {
    box = next;
    dialog.classList.toggle('placed', !!box);
    if (!box) return;
    const lengths = { left: box.left, top: box.top, width: box.right - box.left, height: box.bottom - box.top };
    // A site's own `zoom` scales these lengths too.
    for (const [name, length] of Object.entries(lengths))
      outline.style.setProperty(name, `${length / dialog.currentCSSZoom}px`);
    size.textContent = [lengths.width, lengths.height]
      .map((length) => Math.round(length * devicePixelRatio))
      .join(' × ');
  }

  function finish(picked?: Box): void {
    resolve(picked && toRegion(picked));
    dialog.close();
    host.remove();
  }

  function on<Type extends keyof HTMLElementEventMap>(
    type: Type,
    act: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    dialog.addEventListener(type, (event) => {
      event.stopPropagation();
      if (event.isTrusted) act(event);
    });
  }

  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    dialog.setPointerCapture(event.pointerId);
    pressed = event;
  });
  on('pointermove', (event) => pressed && show(between(pressed, event)));
  on('pointerup', (event) => {
    const drawn = pressed && between(pressed, event);
    pressed = undefined;
    if (drawn && Math.min(drawn.right - drawn.left, drawn.bottom - drawn.top) >= LEAST_DRAG) finish(drawn);
    else show(undefined);
  });
  on('keydown', (event) => {
    const steered = steer(box ?? middleOf(boxInView()), event, boxInView());
    if (steered) show(steered);
    else if (event.key === 'Escape') finish();
    else if (event.key !== 'Enter') return;
    else if (box) finish(box);
    else show(middleOf(boxInView()));
    event.preventDefault();
  });
  on('close', () => finish());

  cancelCurrent = finish;
  document.documentElement.append(host);
  dialog.showModal();
  // For a pick that began in the panel, which has the keyboard until then.
  window.focus();
  return promise;
}
