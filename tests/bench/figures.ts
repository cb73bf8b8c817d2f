export const round = (value) => Math.round(value * 10) / 10;

/** The nearest-rank percentile. */
export function percentile(samples, percent) {
  const sorted = [...samples].sort((a, b) => a - b);
  return round(sorted[Math.max(0, Math.ceil((percent / 100) * sorted.length) - 1)]);
}
