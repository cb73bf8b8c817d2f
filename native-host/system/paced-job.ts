/** After a run, a job rests this many times as long as it took, so that a large library cannot keep the host busy. */
const REST_FACTOR = 20;

/** A job that took this long could be felt in a key press, so it next waits for a lull in the requests. */
const SLOW_MS = 100;
const LULL_MS = 1000;

export interface Pace {
  delayMs: number;
  longestRestMs: number;
  /** With this, a slow job keeps out of the way of a run of requests, for this long at most. */
  longestWaitMs?: number;
}

/** Work that follows changes a moment later: many requests make one run, and two runs never overlap. */
export class PacedJob {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private wanted = false;
  private finished = false;
  private restedAt = 0;
  private lullMs = 0;
  private requestedAt = { first: 0, last: 0 };

  constructor(
    private readonly pace: Pace,
    private readonly work: () => void | Promise<void>,
  ) {}

  request(delayMs = this.pace.delayMs): void {
    const now = performance.now();
    this.requestedAt = { first: this.wanted ? this.requestedAt.first : now, last: now };
    this.wanted = true;
    this.restedAt = Math.max(this.restedAt, this.timer ? 0 : now + delayMs);
    if (this.running || this.finished) return;
    const { first, last } = this.requestedAt;
    const dueAt = Math.max(this.restedAt, Math.min(last + this.lullMs, first + (this.pace.longestWaitMs ?? 0)));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), Math.max(0, dueAt - now)).unref();
  }

  /** Does at once what was requested, and nothing after that. */
  async finish(): Promise<void> {
    this.finished = true;
    await this.running;
    if (this.wanted) await this.run();
  }

  private run(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.wanted = false;
    const startedAt = performance.now();
    this.running = Promise.resolve()
      .then(this.work)
      .finally(() => {
        const endedAt = performance.now();
        const restMs = Math.min((endedAt - startedAt) * REST_FACTOR, this.pace.longestRestMs);
        this.restedAt = Math.max(this.restedAt, endedAt + restMs);
        this.lullMs = endedAt - startedAt > SLOW_MS ? LULL_MS : 0;
        this.running = undefined;
        if (this.wanted) this.request();
      });
    return this.running;
  }
}
