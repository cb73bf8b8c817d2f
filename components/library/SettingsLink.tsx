import type { ComponentChildren, JSX } from 'preact';
import { browser } from 'wxt/browser';
import { showOwnPage } from '@/lib/browser/tabs';

const settingsUrl = (to?: string): string => `${browser.runtime.getURL('/options.html')}${to ? `#${to}` : ''}`;

/** `to` is the id of a page of Settings, or of a section. */
export function openSettings(to?: string): Promise<void> {
  return showOwnPage(settingsUrl(to));
}

/** It opens in a tab of its own, since the panel and the composer must not be replaced by Settings. */
export function SettingsLink({ to, children }: { to: string; children: ComponentChildren }): JSX.Element {
  function open(event: Event): void {
    event.preventDefault();
    void openSettings(to);
  }
  return (
    <a href={settingsUrl(to)} onClick={open}>
      {children}
    </a>
  );
}
