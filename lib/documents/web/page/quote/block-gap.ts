const PARAGRAPHS = /^(p|h[1-6]|blockquote|pre|figure|hr|table|ul|ol|dl)$/;
const WITHIN_A_LINE = /^(inline|contents|ruby|math)/;

function isDropCap(element: Element, style: CSSStyleDeclaration): boolean {
  return style.float !== 'none' && element.localName === 'span' && /^.{1,2}$/u.test(element.textContent);
}

/** Whether the children of an element stand side by side, although CSS calls each of them a block. */
export function isRow(style: CSSStyleDeclaration): boolean {
  return style.display.endsWith('flex') && style.flexDirection.startsWith('row');
}

/** The line breaks on each side of an element: 0 for a mere space, and nothing where it runs on with its neighbours. */
export function blockGap(
  element: Element,
  style: CSSStyleDeclaration,
  outer: { inList: boolean; isRow: boolean },
): number | undefined {
  if (element.localName === 'text') return 0;
  if (WITHIN_A_LINE.test(style.display) || isDropCap(element, style)) return undefined;
  if (outer.inList || style.display === 'list-item') return 1;
  if (PARAGRAPHS.test(element.localName)) return 2;
  if (outer.isRow) return 0;
  return Number.parseFloat(style.marginBottom) > 0 ? 2 : 1;
}
