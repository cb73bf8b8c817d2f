/** Well under the 50 ms at which a reader notices a stall, with room for one more step. */
const SLICE_MS = 12;

/** Lets long work give way to the page. */
export class TimeSlice {
  #since = performance.now();

  get isOver(): boolean {
    return performance.now() - this.#since > SLICE_MS;
  }

  /** By a message, because timers are held to one a second in a background tab. */
  async giveWay(): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    this.#since = performance.now();
  }
}
