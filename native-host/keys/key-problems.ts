import type { HostProblem } from '@/lib/protocol/host-calls';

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

export function listenerProblem(cause: string): HostProblem {
  const fix =
    process.platform === 'darwin'
      ? 'Allow your browser in System Settings, Privacy & Security, Accessibility. Apple silicon also needs Rosetta.'
      : 'If it stays down, run "argus install" again.';
  return {
    part: 'keys',
    message: `The global key listener has stopped: ${cause}.`,
    remedy: `ARGUS keeps restarting it. ${fix} ${MEANWHILE}`,
  };
}
