import { browser } from 'wxt/browser';
import type { HostProblem } from '@/lib/protocol/host-calls';
import type { BackupRecord } from '@/lib/sync/automatic-backups';
import type { HostState } from '@/lib/sync/browser/host-state';

export interface HostReport {
  tone: 'well' | 'troubled' | 'absent';
  summary: string;
  problems: Pick<HostProblem, 'message' | 'remedy'>[];
}

const SUMMARIES: Record<HostProblem['part'], string> = {
  mirror: 'The copy on disk is not being written',
  config: 'config.json has a mistake',
  socket: 'The socket is not being served',
  keys: 'Keys work only inside the browser',
};

const OTHER_VERSION = 'The host is of another version';
const UPDATE = 'Run "argus install" from the newer one, then restart the browser.';
const SAFE = 'Captures are saved in the browser, and reach the disk once the host runs.';

interface Backups {
  isOn?: boolean;
  record?: BackupRecord;
}

function withoutHost({ isOn, record }: Backups): Pick<HostReport, 'tone' | 'summary'> {
  if (record?.failure) return { tone: 'troubled', summary: 'Saved here, but the backup failed' };
  const summary = isOn && record?.saved.length ? 'Saved here and backed up daily' : 'Saved in this browser only';
  return { tone: 'absent', summary };
}

export function describeHost(host: HostState, backups: Backups = {}): HostReport {
  switch (host.state) {
    case 'connecting':
      return { tone: 'absent', summary: 'Starting the host…', problems: [] };
    case 'connected': {
      const { problems } = host.status;
      const { version } = browser.runtime.getManifest();
      if (host.version !== version) {
        const message = `The host is version ${host.version}, and the extension ${version}. They work together.`;
        return { tone: 'troubled', summary: OTHER_VERSION, problems: [{ message, remedy: UPDATE }, ...problems] };
      }
      // A minor problem of the mirror is one that has been mended.
      const present = problems.filter(({ part, minor }) => part !== 'mirror' || !minor);
      const gravest = Object.entries(SUMMARIES).find(([part]) => present.some((problem) => problem.part === part));
      const tone = problems.every(({ minor }) => minor) ? 'well' : 'troubled';
      return { tone, summary: gravest?.[1] ?? 'Saved here and on disk', problems };
    }
    case 'not-installed': {
      const message = `The host is not installed. It adds global keys, a copy on disk, sync and the socket. ${SAFE}`;
      return {
        ...withoutHost(backups),
        problems: [{ message, remedy: 'Run "argus install".' }],
      };
    }
    case 'other-version': {
      const problem = { message: `${host.cause} ${SAFE}`, remedy: UPDATE };
      return { tone: 'troubled', summary: OTHER_VERSION, problems: [problem] };
    }
    case 'stopped': {
      const remedy = 'ARGUS keeps trying to start it. If it stays down, run "argus doctor".';
      return {
        tone: 'troubled',
        summary: 'The host has stopped',
        problems: [{ message: `${host.cause} ${SAFE}`, remedy }],
      };
    }
  }
}
