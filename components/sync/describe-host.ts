import { browser } from 'wxt/browser';
import type { HostProblem } from '@/lib/protocol/host-calls';
import type { BackupRecord } from '@/lib/sync/automatic-backups';
import type { HostState } from '@/lib/sync/browser/host-state';

export interface HostReport {
  tone: 'well' | 'troubled' | 'absent';
  summary: string;
  /** What that means for the user's work, where `problems` are for whoever mends them. */
  explanation: string;
  problems: Pick<HostProblem, 'message' | 'remedy'>[];
}

type Wording = Pick<HostReport, 'summary' | 'explanation'>;

const IN_BROWSER = 'Your work is saved in this browser.';
const ON_DISK = 'Your work is saved in this browser, and the helper program keeps a second copy on disk.';

/** The gravest comes first. */
const PROBLEM_WORDING: Record<HostProblem['part'], Wording> = {
  mirror: {
    summary: 'The copy on disk is not being written',
    explanation: `${IN_BROWSER} The disk may be full, or the folder locked. The copy catches up once that is mended.`,
  },
  config: {
    summary: 'The settings file has a mistake',
    explanation: `${ON_DISK} A part of the settings file could not be read, and is not used.`,
  },
  socket: {
    summary: 'Other programs cannot connect to ARGUS',
    explanation: `${ON_DISK} Only PromptBoard and your own scripts are affected.`,
  },
  keys: {
    summary: 'Saved. Keys work only in the browser',
    explanation: `${ON_DISK} The mouse, and keys pressed in the browser, work as ever.`,
  },
};

const OTHER_VERSION = 'The helper program is of another version';
const UPDATE = 'Run "argus install" from the newer one, then restart the browser.';
const SAFE = 'Captures are saved in the browser, and reach the disk once the helper program runs.';

interface Backups {
  isOn?: boolean;
  record?: BackupRecord;
}

function withoutHost({ isOn, record }: Backups): Omit<HostReport, 'problems'> {
  const explanation = isOn
    ? `${IN_BROWSER} On each day that something changed, ARGUS also puts a backup in your downloads folder.`
    : `${IN_BROWSER} Automatic backups are off, so save one yourself now and then.`;
  if (record?.failure) return { tone: 'troubled', summary: 'Saved here, but the backup failed', explanation };
  const summary = isOn && record?.saved.length ? 'Saved here and backed up daily' : 'Saved in this browser only';
  return { tone: 'absent', summary, explanation };
}

/** A minor problem of the mirror has been mended, and one of the socket is that a second browser serves it. */
const needsTelling = ({ part, minor }: HostProblem): boolean => !minor || (part !== 'mirror' && part !== 'socket');

export function describeHost(host: HostState, backups: Backups = {}): HostReport {
  switch (host.state) {
    case 'connecting':
      return { tone: 'absent', summary: 'Saved in this browser', explanation: IN_BROWSER, problems: [] };
    case 'connected': {
      const { problems } = host.status;
      const { version } = browser.runtime.getManifest();
      if (host.version !== version) {
        const message = `The helper program is version ${host.version}, and the extension ${version}. They work together.`;
        return {
          tone: 'troubled',
          summary: OTHER_VERSION,
          explanation: `${ON_DISK} Install the newer of the two again when it suits you.`,
          problems: [{ message, remedy: UPDATE }, ...problems],
        };
      }
      const parts = problems.filter(needsTelling).map(({ part }): string => part);
      const gravest = Object.entries(PROBLEM_WORDING).find(([part]) => parts.includes(part))?.[1];
      const tone = problems.every(({ minor }) => minor) ? 'well' : 'troubled';
      return { tone, ...(gravest ?? { summary: 'Saved here and on disk', explanation: ON_DISK }), problems };
    }
    case 'not-installed': {
      const message = `The helper program is not installed. ${SAFE}`;
      return { ...withoutHost(backups), problems: [{ message, remedy: 'Run "argus install".' }] };
    }
    case 'other-version':
      return {
        tone: 'troubled',
        summary: OTHER_VERSION,
        explanation: `${SAFE} Install the newer of the two again, then restart the browser.`,
        problems: [{ message: host.cause, remedy: UPDATE }],
      };
    case 'stopped':
      return {
        tone: 'troubled',
        summary: 'The helper program has stopped',
        explanation: `${SAFE} ARGUS keeps trying to start it, and restarting the browser often helps.`,
        problems: [{ message: host.cause, remedy: 'If it stays down, run "argus doctor".' }],
      };
  }
}
