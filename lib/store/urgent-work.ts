/** Keeps all long work, in any page or Worker, from starting another commit until this has settled. */
export function holdBatchesFor(urgent: Promise<unknown>): void {
  void navigator.locks.request(URGENT_LOCK, { mode: 'shared' }, () => urgent.catch(() => undefined));
}

/** A pause on a timer would do less, and would last a second in a hidden tab. */
export async function standBack(): Promise<void> {
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  await navigator.locks.request(URGENT_LOCK, { signal }, () => undefined).catch(() => undefined);
}

const URGENT_LOCK = 'urgent work';
/** A page that never answers a press must not hold long work up for good. */
const LONGEST_WAIT_MS = 2000;
