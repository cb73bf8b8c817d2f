import type { HostProblem } from '@/lib/protocol/host-calls';
import type { HelperFailure } from './key-helpers';

const MEANWHILE =
  'The keys work inside the browser. From other applications, bind "argus press ACTION" to a shortcut of your desktop.';

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY);
}

/** What this desktop rules out, however well the listener runs. */
export function desktopProblem(): HostProblem | undefined {
  const { WAYLAND_DISPLAY, XDG_SESSION_TYPE } = process.env;
  const limit = (message: string): HostProblem => ({ part: 'keys', message, remedy: MEANWHILE, minor: true });
  if (process.platform === 'linux' && (WAYLAND_DISPLAY || XDG_SESSION_TYPE === 'wayland')) {
    return limit('Wayland does not let ARGUS hear keys in other applications.');
  }
  return hasDisplay() ? undefined : limit('Global keys are off, because there is no display (DISPLAY is not set).');
}

const SCANNER = 'If a virus scanner took it for a key logger, allow it there, then run "argus install" again.';

const FIXES: Record<HelperFailure['kind'], string> = {
  missing: SCANNER,
  blocked: SCANNER,
  // A browser on macOS does not answer for the programs that it starts, so the permission is not the browser's.
  permission: `In System Settings, Privacy & Security, Accessibility, allow node. If it is not listed, add "${process.execPath}".`,
  rosetta: 'On Apple silicon it needs Rosetta: run "softwareupdate --install-rosetta".',
  ended: 'ARGUS keeps restarting it. If it stays down, run "argus install" again.',
};

/** Only a helper that keeps ending is a fault of ARGUS's. The rest is what this computer allows. */
export function listenerProblem({ kind, cause }: HelperFailure): HostProblem {
  return {
    part: 'keys',
    message: `ARGUS cannot hear keys in other applications: ${cause}.`,
    remedy: `The keys work inside the browser, and so does all else. ${FIXES[kind]}`,
    minor: kind !== 'ended',
  };
}
