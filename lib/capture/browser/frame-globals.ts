import { browser } from 'wxt/browser';
import type { Anchor } from '@/lib/model/anchor';
import type { Quote } from '@/lib/model/capture';
import type { SelectionTracker } from '../page/selection';
import type { Bars } from './bars';
import type { PressSender } from './send-press';

/** Shared by ARGUS's scripts in one frame. They live in the isolated world, out of the site's sight. */
declare global {
  var argusSelection: SelectionTracker | undefined;
  var argusPress: PressSender | undefined;
  var argusBars: Bars | undefined;
  /** Once a page has been quoted, its next quotes travel with their presses. */
  var argusQuoteAt: ((pressedAt: number) => Quote | undefined) | undefined;
  var argusLastQuoted: { anchor: Anchor; range: Range } | undefined;
  var argusScripts: Record<string, () => boolean> | undefined;
}

/** A script outlives the extension that injected it when that is updated or reloaded. */
export function isOrphaned(): boolean {
  return browser.runtime?.id === undefined;
}

/** How an orphaned page closes the `OverlayFrame` that it is in, since it can send no message. */
export function leaveFrame(): void {
  location.replace('about:blank');
}

/** Makes a page script safe to inject twice. */
export function startOnce(name: string, start: () => void): void {
  globalThis.argusScripts ??= {};
  if (globalThis.argusScripts[name]?.()) return;
  globalThis.argusScripts[name] = () => !isOrphaned();
  start();
}

export function rangeJustQuoted({ exact, position, prefix }: Anchor): Range | undefined {
  const { anchor, range } = globalThis.argusLastQuoted ?? {};
  const isSame = anchor?.exact === exact && anchor.prefix === prefix && anchor.position?.start === position?.start;
  return isSame ? range : undefined;
}

/** The page loads the bar's script itself, since waking the worker to inject it would take longer than a double click. */
export async function loadBars(): Promise<Bars | undefined> {
  if (!isOrphaned() && !globalThis.argusScripts?.bar?.())
    await import(/* @vite-ignore */ browser.runtime.getURL('/bar.js'));
  return globalThis.argusBars;
}
