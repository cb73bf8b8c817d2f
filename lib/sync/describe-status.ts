import { counted } from '@/lib/text/excerpt';
import type { OtherComputer, SyncStatus } from './status';

export interface SyncReport {
  tone: 'well' | 'troubled' | 'absent';
  /** Short enough for the panel's status line. */
  summary: string;
  detail?: string;
}

const SAFE = 'Your work is safe in this browser, and is sent once the folder can be used.';

const AWAITED =
  'All else is in step. A file comes once a computer that has it has sent it, and the folder service has downloaded it here. Settings › Sources and PDFs marks those that have not arrived.';

const WAITING: Record<NonNullable<OtherComputer['waiting']>, string> = {
  'taking-in': 'Its work is being taken in.',
  'on-its-way': 'Some of its work is still on its way through the folder service.',
  damaged: 'Some of its files cannot be read. It writes them again once it learns of that.',
  'newer-version': 'It has a newer ARGUS. Update this one to take in its work. Nothing is lost meanwhile.',
};

export const isTroubled = ({ waiting }: OtherComputer): boolean => waiting === 'damaged' || waiting === 'newer-version';

/** Two profiles of one browser have one name, and are told apart by the ends of their ids. */
export function nameOfComputer({ id, name }: Pick<OtherComputer, 'id' | 'name'>, allNames: string[]): string {
  if (!name) return 'A new computer';
  return allNames.filter((other) => other === name).length > 1 ? `${name} ${id.slice(-4)}` : name;
}

/** What is waiting between this computer and another, in either direction. */
export function waitingBetween({ waiting, hasAllOfOurs }: OtherComputer, { hasUnsent, files }: SyncStatus): string {
  const lacksOurs = (hasUnsent || !hasAllOfOurs) && 'It has not taken in this computer’s latest work yet.';
  return (
    [waiting && WAITING[waiting], lacksOurs].filter(Boolean).join(' ') ||
    (files?.awaited ? 'Nothing else is waiting.' : 'Nothing is waiting.')
  );
}

/** A computer reports hourly, so nothing finer than a minute is known. */
export function howLongAgo(time: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (!(minutes >= 1)) return 'just now';
  const words = new Intl.RelativeTimeFormat('en');
  if (minutes < 60) return words.format(-minutes, 'minute');
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? words.format(-hours, 'hour') : words.format(-Math.floor(hours / 24), 'day');
}

export function describeSync(status: SyncStatus | undefined): SyncReport {
  if (!status) return { tone: 'absent', summary: 'Looking at the folder…' };
  const { others, problem, removedBy, progress, hasUnsent, files } = status;
  if (removedBy !== undefined) {
    const detail = `${removedBy || 'Another computer'} removed it. Your library here is whole, and nothing is sent or taken in until you join again.`;
    return { tone: 'troubled', summary: 'This computer was removed from sync', detail };
  }
  if (problem)
    return { tone: 'troubled', summary: 'Sync has stopped', detail: `${problem.replace(/\.?$/, '.')} ${SAFE}` };
  if (files?.problem)
    return { tone: 'troubled', summary: 'Sync cannot move the kept files', detail: `${files.problem} ${SAFE}` };
  if (progress !== undefined) return { tone: 'absent', summary: `Syncing… ${Math.floor(progress * 100)}%` };
  if (others.some(({ waiting }) => waiting === 'newer-version'))
    return { tone: 'troubled', summary: 'Sync needs a newer ARGUS' };
  if (others.some(isTroubled)) return { tone: 'troubled', summary: 'Sync cannot read some files' };
  if (others.some(({ waiting }) => waiting)) return { tone: 'absent', summary: 'Waiting for files to arrive' };
  if (hasUnsent) return { tone: 'absent', summary: 'Sending your latest changes…' };
  if (files?.unsent) return { tone: 'absent', summary: `Sending ${counted(files.unsent, 'kept file')}…` };
  if (files?.awaited)
    return { tone: 'absent', summary: `Waiting for ${counted(files.awaited, 'kept file')}`, detail: AWAITED };
  if (others.length > 0) return { tone: 'well', summary: 'In step with the folder' };
  const detail =
    'No other computer syncs here. On the other one, choose the same folder under Settings › Backup and sync, or Join again if you removed it.';
  return { tone: 'well', summary: 'Your library is in the folder', detail };
}
