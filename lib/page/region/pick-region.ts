import type { Box, Region } from '@/lib/model/region';
import { closedHost, element } from '../overlay';
import styles from './region.css?inline';
import { middleOf, steer } from './steer';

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
