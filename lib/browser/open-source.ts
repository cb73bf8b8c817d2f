import { browser } from 'wxt/browser';
import type { Capture } from '@/lib/model/capture';

/** A capture from another program can name any URL, a script's included. */
export function canOpen(url: string): boolean {
  return /^(https?|file):/i.test(url) || url.startsWith(browser.runtime.getURL('/welcome.html'));
}

export async function openSource({ url }: Capture): Promise<void> {
  if (canOpen(url)) await browser.tabs.create({ url });
}
