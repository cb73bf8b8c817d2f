import type { ChildProcess } from 'node:child_process';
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
  private keybinds: Keybinds | undefined;
  private child: ChildProcess | undefined;
  private restartMs = FIRST_RESTART_MS;
  private stopped = false;

  constructor(
    private readonly on: { press: ListenerEvents['press']; change(): void },
    private readonly problems: Problems,
  ) {}

  get working(): boolean {
    return this.listening && !desktopProblem();
  }

  /** The first call starts the listener. */
  bind(keybinds: Keybinds): void {
    const first = !this.keybinds;
    this.keybinds = keybinds;
    if (!first) this.sendKeybinds();
    else {
      const problem = desktopProblem();
      if (problem) this.problems.report('desktop', problem);
      // Under Wayland it still hears the applications that run through X11.
      if (hasDisplay()) this.start();
    }
  }

  stop(): void {
    this.stopped = true;
    if (this.child?.connected) this.child.disconnect();
  }

  private start(): void {
    if (this.stopped) return;
    const startedAt = Date.now();
    this.child = forkListener(BUNDLE_FOLDER, {
      press: this.on.press,
      listening: () => {
        this.listening = true;
        this.problems.report('listener');
        this.on.change();
      },
      ended: (cause) => {
        this.listening = false;
        if (this.stopped) return;
        if (!desktopProblem()) this.problems.report('listener', listenerProblem(cause));
        if (Date.now() - startedAt > HEALTHY_AFTER_MS) this.restartMs = FIRST_RESTART_MS;
        setTimeout(() => this.start(), this.restartMs);
        this.restartMs = Math.min(this.restartMs * 2, SLOWEST_RESTART_MS);
      },
    });
    this.sendKeybinds();
  }

  private sendKeybinds(): void {
    if (this.child?.connected && this.keybinds) this.child.send(this.keybinds);
  }
}
