// The one process that sees keystrokes. Only the presses of bound chords leave it, and it logs nothing. It does no other
// work, because Windows and macOS hold each key back until it has answered.

import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Keybinds, PadAction } from '@/lib/protocol/pad';
import { ChordMatcher } from './chord-matcher';
import { readHelperEvent } from './helper-events';
import { failureIn, failureToStart, type HelperFailure, KEY_HELPERS } from './key-helpers';

export type ListenerMessage =
  | { type: 'listening' }
  | { type: 'press'; action: PadAction; pressedAt: number }
  | { type: 'failed'; failure: HelperFailure };

/** The helper does not say when it is ready. One that cannot listen has ended by then. */
const WARM_UP_MS = 200;

const { platform } = process;
const matcher = new ChordMatcher(platform);
const tell = (message: ListenerMessage): void => void process.send?.(message);

function fail(failure: HelperFailure): void {
  process.send?.({ type: 'failed', failure } satisfies ListenerMessage, () => process.exit(1));
}

function listen(): void {
  const helper = spawn(join(import.meta.dirname, KEY_HELPERS[platform] ?? 'none'), { windowsHide: true });
  process.on('exit', () => helper.kill());
  helper.on('error', (error) => fail(failureToStart(error)));
  helper.on('spawn', () => setTimeout(tell, WARM_UP_MS, { type: 'listening' }));
  helper.on('close', (code) =>
    fail({ kind: 'ended', cause: `its key listener ended${code ? ` with code ${code}` : ''}` }),
  );
  // An answer can be on its way to a helper that has just ended.
  helper.stdin.on('error', () => {});

  createInterface(helper.stderr).on('line', (complaint) => {
    const failure = failureIn(complaint);
    if (failure) fail(failure);
  });
  createInterface(helper.stdout).on('line', (line) => {
    const event = readHelperEvent(line, platform);
    if (!event) return;
    const pressedAt = Date.now();
    const verdict = event.key ? matcher.see(event.key, event.state, pressedAt) : undefined;
    // X11 cannot hold a key back, and its helper reads no answers.
    if (platform !== 'linux') helper.stdin.write(`${verdict?.swallow ? 1 : 0},${event.id}\n`);
    if (verdict?.press) tell({ type: 'press', action: verdict.press, pressedAt });
  });
}

process.on('message', (keybinds: Keybinds) => {
  matcher.keybinds = keybinds;
});
process.on('disconnect', () => process.exit());

try {
  listen();
} catch (error) {
  // `spawn` throws all but the commonest of its errors, such as a virus scanner's refusal.
  fail(failureToStart(error as NodeJS.ErrnoException));
}
