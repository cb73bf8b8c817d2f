import { browser } from 'wxt/browser';
import { showOwnPage } from '@/lib/browser/tabs';

/** `route` is a view's name, and may go on with a path of that view's own, as in "sources/src_1". */
export function openWorkspace(route?: string): Promise<void> {
  return showOwnPage(`${browser.runtime.getURL('/workspace.html')}${route ? `#${route}` : ''}`);
}
