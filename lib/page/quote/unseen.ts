/** Their children are fallbacks, annotations or the values of controls, and never part of the running text. */
const NOT_PROSE = new Set(
  'script style noscript template rt rp select textarea input iframe object canvas video audio title desc metadata defs'.split(
    ' ',
  ),
);

/** Pixels. Nothing that is meant to be read is pushed this far off the page. */
const FAR_AWAY = -900;

function isClippedAway(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.position === 'absolute' || style.position === 'fixed') {
    if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath)) return true;
    if ([style.left, style.top, style.right].some((edge) => Number.parseFloat(edge) < FAR_AWAY)) {
      const { right, bottom, left } = element.getBoundingClientRect();
      const offPage = right + scrollX < 0 || bottom + scrollY < 0 || (style.direction === 'rtl' && left > innerWidth);
      // A row of a scrolled list is also far above the page, but its own offset is not negative.
      if (offPage) return true;
    }
  }
  if (style.display === 'inline' || style.display === 'contents') return false;
  if (Number.parseFloat(style.textIndent) < FAR_AWAY) return true;
  return style.overflow !== 'visible' && [style.width, style.height].some((size) => Number.parseFloat(size) <= 1);
}

/** Line numbers, prompts and Copy buttons, which sites keep out of a selection. Other such words were still read. */
function isUnselectableControl(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    style.userSelect === 'none' &&
    (element.closest('pre, button') !== null ||
      (style.display === 'table-cell' && /line|num|gutter/i.test(element.className)))
  );
}

/** Whether the reader saw none of an element, be it hidden outright or kept for screen readers alone. */
export function isUnseen(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    NOT_PROSE.has(element.localName) ||
    style.display === 'none' ||
    style.opacity === '0' ||
    style.contentVisibility === 'hidden' ||
    (element.parentElement?.matches('details:not([open])') === true && element.localName !== 'summary') ||
    isClippedAway(element, style) ||
    isUnselectableControl(element, style)
  );
}

export function isMasked(style: CSSStyleDeclaration): boolean {
  return /disc|circle|square/.test(style.getPropertyValue('-webkit-text-security'));
}

/** Whether the text directly in an element is legible. Its children may differ, and masked text is a password. */
export function showsOwnText(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    style.visibility === 'visible' &&
    style.fontSize !== '0px' &&
    !isMasked(style) &&
    !(element instanceof HTMLDetailsElement && !element.open)
  );
}
