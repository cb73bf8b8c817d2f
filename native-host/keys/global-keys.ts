import type { ChildProcess } from 'node:child_process';
import type { Config } from '@/lib/protocol/config-schema';
import type { Keybinds } from '@/lib/protocol/pad';
import { BUNDLE_FOLDER } from '../system/home';
import type { Problems } from '../system/problems';
import { desktopProblem, hasDisplay, listenerProblem } from './key-problems';
import { forkListener, type ListenerEvents } from './listener-process';

const FIRST_RESTART_MS = 250;
const SLOWEST_RESTART_MS = 30_000;
/** A listener that lived this long is restarted at once. One that keeps dying is restarted ever more slowly. */
const HEALTHY_AFTER_MS = 2000;

/** Keeps a key listener running in a child process, where its crashes cannot reach the mirror. */
export class GlobalKeys {
  private listening = false;
  /** There are none while global keys are off. */
  private keybinds: Keybinds | undefined;
  private child: ChildProcess | undefined;
  private restart: NodeJS.Timeout | undefined;

  constructor(
    private readonly on: { press: ListenerEvents['press']; change(): void },
    private readonly problems: Problems,
  ) {}

  get working(): boolean {
    return this.listening && !desktopProblem();
  }

  configure({ global_keys, keybinds }: Config): void {
    const wasOn = !!this.keybinds;
    this.keybinds = keybinds;
    if (!global_keys) this.stop();
    else if (wasOn) this.sendKeybinds();
    else {
      const problem = desktopProblem();
      if (problem) this.problems.report('keys', problem);
      // Under Wayland it still hears the applications that run through X11.
      if (hasDisplay()) this.start(FIRST_RESTART_MS);
    }
  }

  stop(): void {
    clearTimeout(this.restart);
    if (this.child?.connected) this.child.disconnect();
    [this.child, this.keybinds, this.listening] = [undefined, undefined, false];
    this.problems.report('keys');
  }

  private start(restartMs: number): void {
    const startedAt = Date.now();
    const child = forkListener(BUNDLE_FOLDER, {
      press: this.on.press,
      listening: () => {
        if (child !== this.child) return;
        this.listening = true;
        if (!desktopProblem()) this.problems.report('keys');
        this.on.change();
      },
      ended: (failure) => {
        if (child !== this.child) return;
        this.listening = false;
        this.problems.report('keys', desktopProblem() ?? listenerProblem(failure));
        const waitMs = Date.now() - startedAt > HEALTHY_AFTER_MS ? FIRST_RESTART_MS : restartMs;
        this.restart = setTimeout(() => this.start(Math.min(waitMs * 2, SLOWEST_RESTART_MS)), waitMs);
      },
    });
    this.child = child;
    this.sendKeybinds();
  }

  private sendKeybinds(): void {
    if (this.child?.connected && this.keybinds) this.child.send(this.keybinds);
  }
}
