import type { ComponentChildren, JSX } from 'preact';
import { browser } from 'wxt/browser';
import { showOwnPage } from '@/lib/browser/tabs';

const helpUrl = (page?: string): string => `${browser.runtime.getURL('/help.html')}${page ? `#${page}` : ''}`;

/** `page` is the name of a file in `docs`, and may go on with one of its headings, as in "sync/set-it-up". */
export function openHelp(page?: string): Promise<void> {
  return showOwnPage(helpUrl(page));
}

interface Props {
  page?: string;
  class?: string;
  children: ComponentChildren;
}

/** It opens in a tab of its own, so that the panel, or the work that it explains, stays. */
export function HelpLink({ page, ...rest }: Props): JSX.Element {
  function open(event: Event): void {
    event.preventDefault();
    void openHelp(page);
  }
  return <a href={helpUrl(page)} onClick={open} {...rest} />;
}
