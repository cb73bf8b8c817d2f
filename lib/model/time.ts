let latest = 0;

/** The time as rows store it. Calls within one millisecond count upwards, so rows sort in the order they were made. */
export function now(): string {
  const clock = Date.now();
  const clockWasSetBack = latest - clock > 60_000;
  latest = clockWasSetBack ? clock : Math.max(clock, latest + 1);
  return new Date(latest).toISOString();
}
