import { shadowRootOf } from './shadow-root';

/** A selection as it stood at one moment: a range of the document, or text inside a field. */
export type Selected = { url: string; title: string } & (SelectedRange | { fieldText: string });

/** The browser reports a boundary inside a shadow root as lying beside its host, until it is shown that root. */
function composedRange(selection: Selection, shadowRoots: ShadowRoot[] = []): StaticRange | undefined {
  const [range] = selection.getComposedRanges({ shadowRoots });
  const beside = [
    range?.startContainer.childNodes[range.startOffset],
    range?.endContainer.childNodes[range.endOffset - 1],
  ];
  const unseen = beside.flatMap((node) => {
    const root = node instanceof Element && shadowRootOf(node);
    return root && !shadowRoots.includes(root) ? [root] : [];
  });
  return unseen.length > 0 ? composedRange(selection, [...shadowRoots, ...unseen]) : range;
}

/** A live range where it can be, so that it follows the page. Only a static one can leave a shadow root. */
export function selectedRange(): Range | StaticRange | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount) return undefined;
  // Before Chromium 137 and Firefox 142 there are no composed ranges.
  const ends = 'getComposedRanges' in Selection.prototype ? composedRange(selection) : selection.getRangeAt(0);
  if (!ends || ends.collapsed) return undefined;
  if (ends.startContainer.getRootNode() !== ends.endContainer.getRootNode()) return ends;
  const range = new Range();
  range.setStart(ends.startContainer, ends.startOffset);
  range.setEnd(ends.endContainer, ends.endOffset);
  return range;
}

/** A range goes on following the page. `plain` is what Copy gave at that moment, and `raw` all the text in it, shown or not. */
export interface SelectedRange {
  range: Range | StaticRange;
  plain: string;
  raw?: string;
}
