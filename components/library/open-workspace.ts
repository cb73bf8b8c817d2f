import { browser } from 'wxt/browser';
import { showOwnPage } from '@/lib/browser/tabs';

/** In a route, it comes before the id of a tool to run once the view is open. */
export const TOOL_MARK = '?tool=';

/** `route` is a view's id, and may go on with a path of that view's own, as in "sources/src_1". */
export function openWorkspace(route?: string): Promise<void> {
  return showOwnPage(`${browser.runtime.getURL('/workspace.html')}${route ? `#${route}` : ''}`);
}
