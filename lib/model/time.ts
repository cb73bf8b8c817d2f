let latest = 0;

/** The time as rows store it. Calls within one millisecond count upwards, so rows sort in the order they were made. */
export function now(): string {
  const clock = Date.now();
  const clockWasSetBack = latest - clock > 60_000;
  latest = clockWasSetBack ? clock : Math.max(clock, latest + 1);
  return new Date(latest).toISOString();
}

/** A time that another program gave in whole seconds comes back as it was written. */
export function toJsonTime(time: string): string {
  return time.replace('.000Z', 'Z');
}

export function oldestFirst<T extends { id: string; createdAt: string }>(rows: Iterable<T>): T[] {
  return [...rows].sort((a, b) => ((a.createdAt === b.createdAt ? a.id < b.id : a.createdAt < b.createdAt) ? -1 : 1));
}
