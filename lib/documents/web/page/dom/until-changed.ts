import { isOverlay } from './overlay';

export function isOwnOverlay({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === 'childList' && [...addedNodes, ...removedNodes].every(isOverlay);
}

/**
 * Keeps what `read` found in a tree until that tree's text, elements or metadata change, so that a second quote from a
 * long page does not search it again. It stops listening at the first change, so a page that never rests pays nothing.
 */
export function untilChanged<Found>(read: (root: Node) => Found): (root: Node) => Found {
  let kept: { root: Node; found: Found } | undefined;
  let changes: MutationObserver | undefined;
  const forget = (): void => {
    kept = undefined;
    changes?.disconnect();
  };
  return (root) => {
    changes ??= new MutationObserver((records) => records.every(isOwnOverlay) || forget());
    if (kept?.root !== root || !changes.takeRecords().every(isOwnOverlay)) {
      forget();
      kept = { root, found: read(root) };
      changes.observe(root, {
        subtree: true,
        childList: true,
        characterData: true,
        attributeFilter: ['content', 'href', 'datetime', 'role'],
      });
    }
    return kept.found;
  };
}
