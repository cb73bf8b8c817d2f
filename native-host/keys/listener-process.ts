import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import type { PadAction } from '@/lib/protocol/pad';
import type { HelperFailure } from './key-helpers';
import type { ListenerMessage } from './key-listener';

export interface ListenerEvents {
  listening(): void;
  press(action: PadAction, pressedAt: number): void;
  ended(failure: HelperFailure): void;
}

/** Starts the key listener of the built host in `folder`. It ends when it is disconnected, or when this process ends. */
export function forkListener(folder: string, on: ListenerEvents): ChildProcess {
  const ownGroup = process.platform !== 'win32';
  const child = fork(join(folder, 'key-listener.mjs'), {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [],
    detached: ownGroup,
  });
  let failure: HelperFailure | undefined;
  child.on('message', (message: ListenerMessage) => {
    if (message.type === 'press') on.press(message.action, message.pressedAt);
    else if (message.type === 'failed') failure ??= message.failure;
    else if (!failure) on.listening();
  });
  child.on('error', (error) => {
    failure ??= { kind: 'ended', cause: error.message };
  });
  child.on('close', (code, signal) => {
    try {
      // A listener that was killed could not end its helper.
      if (ownGroup && signal && child.pid) process.kill(-child.pid);
    } catch {
      // The helper had ended too.
    }
    on.ended(failure ?? { kind: 'ended', cause: `its key listener ended with ${signal ?? `code ${code}`}` });
  });
  return child;
}
