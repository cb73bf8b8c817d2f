import { parentOf } from '../anchoring/walk';

/** Brings the start of a range to the middle of the view, through any scrolling boxes and frames around it. */
export function scrollToRange(range: Range): void {
  const around: Element[] = [];
  for (let node: Node | null = range.startContainer; node; node = parentOf(node)) {
    if (node instanceof Element) around.push(node);
    // The browser's own Find unfolds these too.
    if (node instanceof HTMLDetailsElement) node.open = true;
  }
  around[0]?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });

  // The element can be far taller than the view, as where a whole text is one <pre>.
  for (const box of around.filter((each) => each.scrollHeight > each.clientHeight)) {
    const frame = box === document.scrollingElement ? new DOMRect(0, 0, 0, innerHeight) : box.getBoundingClientRect();
    const [top, bottom] = [Math.max(0, frame.top), Math.min(innerHeight, frame.bottom)];
    const [line] = range.getClientRects();
    if (line && (line.top < top || line.bottom > bottom)) {
      box.scrollBy({ top: line.top - (top + bottom) / 2, behavior: 'instant' });
    }
  }
}
