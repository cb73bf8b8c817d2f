import { browser } from 'wxt/browser';
import { showOwnPage } from '@/lib/browser/tabs';

export const openWelcome = (): Promise<void> => showOwnPage(browser.runtime.getURL('/welcome.html'));
