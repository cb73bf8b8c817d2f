/** Listens on the window, first in line. `document.open()`, with which editors fill a frame, drops every listener. */
export function listenAlways<Type extends keyof DocumentEventMap>(
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
): void {
  const listen = (): void => addEventListener(type, listener as EventListener, { capture: true });
  listen();
  new MutationObserver(listen).observe(document, { childList: true });
}
