declare global {
  /** During a screenshot, highlights are registered here, and painted afterwards. */
  var argusHighlightsHidden: Map<string, Highlight> | undefined;
}

/**
 * Hides all that ARGUS draws on a frame for a screenshot, or shows it again. It resolves once that is on the screen.
 * It is injected as a function, so it can use nothing outside itself.
 */
export async function hideOverlays(isHidden: boolean): Promise<void> {
  for (const passing of document.querySelectorAll('argus-toast, argus-bar')) passing.remove();
  for (const drawn of document.querySelectorAll('[data-argus-overlay]')) {
    drawn.toggleAttribute('hidden', isHidden);
  }
  for (const [name, highlight] of globalThis.argusHighlightsHidden ?? []) CSS.highlights.set(name, highlight);
  globalThis.argusHighlightsHidden = isHidden ? new Map() : undefined;
  if (!isHidden) return;
  for (const name of globalThis.argusHighlightNames ?? []) {
    const highlight = CSS.highlights.get(name);
    if (highlight) globalThis.argusHighlightsHidden?.set(name, highlight);
    CSS.highlights.delete(name);
  }
  await new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    // A frame that is out of sight is never drawn.
    setTimeout(resolve, 300);
  });
}
