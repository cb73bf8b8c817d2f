// The one process that sees keystrokes. Only the presses of bound chords leave it, and it logs nothing.

import { join } from 'node:path';
import { GlobalKeyboardListener, type IGlobalKeyEvent } from 'node-global-key-listener';
import type { Keybinds, PadAction } from '@/lib/protocol/pad';
import { messageOf } from '@/lib/text/refusal';
import { ChordMatcher } from './chord-matcher';
import { KEY_HELPERS } from './key-helpers';
import { keyName } from './key-names';

export type ListenerMessage =
  { type: 'listening' } | { type: 'press'; action: PadAction; pressedAt: number } | { type: 'failed'; cause: string };

/** The library keeps all of its helper's output, and dies when that overflows, at about 41,000 events. */
const RENEW_AFTER_EVENTS = 15_000;
const RENEW_REGARDLESS_AFTER_EVENTS = 35_000;
const QUIET_MS = 250;
/** The helper does not say when it is ready. One that cannot listen has ended by then. */
const WARM_UP_MS = 200;

const matcher = new ChordMatcher(process.platform);
const tell = (message: ListenerMessage): void => void process.send?.(message);
const listeners = new Set<GlobalKeyboardListener>();
let current: GlobalKeyboardListener | undefined;
let successor: GlobalKeyboardListener | undefined;
let events = 0;

function fail(cause: string): void {
  process.send?.({ type: 'failed', cause } satisfies ListenerMessage, () => process.exit(1));
}

/** Once both helpers are quiet, neither lags behind the other, so changing over neither loses nor doubles a key. */
function changeOver(): void {
  if (!successor) return;
  if (current) listeners.delete(current);
  current?.kill();
  [current, successor, events] = [successor, undefined, 0];
}

const quiet = setTimeout(changeOver, QUIET_MS);

function hear(event: IGlobalKeyEvent): boolean {
  events += 1;
  if (events === RENEW_AFTER_EVENTS) void startSuccessor().then(() => quiet.refresh());
  if (events >= RENEW_REGARDLESS_AFTER_EVENTS) changeOver();

  const key = keyName(event, process.platform);
  if (!key) return false;
  const pressedAt = Date.now();
  const { press, swallow } = matcher.see(key, event.state, pressedAt);
  if (press) tell({ type: 'press', action: press, pressedAt });
  return swallow;
}

async function startSuccessor(): Promise<void> {
  const helper = {
    serverPath: join(import.meta.dirname, KEY_HELPERS[process.platform] ?? ''),
    onError: (code: number | null) => {
      if (listeners.has(listener)) fail(`its helper program ended${code ? ` with code ${code}` : ''}`);
    },
  };
  const listener = new GlobalKeyboardListener({ x11: helper, mac: helper, windows: helper });
  listeners.add(listener);
  await listener.addListener((event) => {
    quiet.refresh();
    return listener === current && hear(event);
  });
  current ??= listener;
  await new Promise((warm) => setTimeout(warm, WARM_UP_MS));
  if (listener !== current) successor = listener;
}

process.on('message', (keybinds: Keybinds) => {
  matcher.keybinds = keybinds;
});
process.on('disconnect', () => process.exit());
process.on('exit', () => {
  for (const listener of listeners) listener.kill();
});
process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
  // The library answers each event of a helper, also of one that has just ended.
  if (error.code !== 'EPIPE') fail(messageOf(error));
});

await startSuccessor();
tell({ type: 'listening' });
