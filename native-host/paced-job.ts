/** After a run, a job rests this many times as long as it took, so that a large library cannot keep the host busy. */
const REST_FACTOR = 20;

export interface Pace {
  delayMs: number;
  longestRestMs: number;
}

/** Work that follows changes a moment later: many requests make one run, and two runs never overlap. */
export class PacedJob {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private wanted = false;
  private finished = false;
  private restedAt = 0;

  constructor(
    private readonly pace: Pace,
    private readonly work: () => void | Promise<void>,
  ) {}

  request(delayMs = this.pace.delayMs): void {
    this.wanted = true;
    this.restedAt = Math.max(this.restedAt, this.timer ? 0 : performance.now() + delayMs);
    if (this.timer || this.running || this.finished) return;
    this.timer = setTimeout(() => this.run(), Math.max(0, this.restedAt - performance.now())).unref();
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
        this.running = undefined;
        if (this.wanted) this.request();
      });
    return this.running;
  }
}
