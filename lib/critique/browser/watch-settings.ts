import { storedValue } from '@/lib/browser/stored-value';

/** By `siteOf`. */
export const watchedSites = storedValue<string[]>('local', 'watchedSites', []);

export const watchLimit = storedValue('local', 'watchLimit', 20);

interface WatchUse {
  day: string;
  count: number;
}

export const watchUse = storedValue<WatchUse>('local', 'watchUse', { day: '', count: 0 });

/** Why Watch last passed a page over. */
export const watchProblem = storedValue<{ pageKey: string; message: string } | null>('session', 'watchProblem', null);

/** By the user's own clock. */
export const today = (): string => new Date().toDateString();

export const usedToday = (use: WatchUse | undefined): number => (use?.day === today() ? use.count : 0);
