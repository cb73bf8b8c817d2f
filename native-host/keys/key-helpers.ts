/** The helper program of `node-global-key-listener` for each system. A package has all three, and an install its own. */
export const KEY_HELPERS: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'X11KeyServer',
  darwin: 'MacKeyServer',
  win32: 'WinKeyServer.exe',
};

/** Why the helper does not listen. macOS alone asks for a permission, and for Rosetta. */
export interface HelperFailure {
  kind: 'missing' | 'blocked' | 'permission' | 'rosetta' | 'ended';
  cause: string;
}

/** macOS's number for a program of another processor. Node has no name for it. */
const BAD_ARCHITECTURE = -86;

export function failureToStart({ code, errno }: NodeJS.ErrnoException): HelperFailure {
  if (code === 'ENOENT')
    return { kind: 'missing', cause: 'its key listener is missing, perhaps because of a virus scanner' };
  const cause = `its key listener cannot be started (${code})`;
  return { kind: errno === BAD_ARCHITECTURE ? 'rosetta' : 'blocked', cause };
}

/** What a line on the helper's stderr means, if it will hear no more keys. The Mac's runs on after a timeout, deaf. */
export function failureIn(complaint: string): HelperFailure | undefined {
  if (complaint.startsWith('Failed to create event tap'))
    return { kind: 'permission', cause: 'macOS has not allowed its key listener to hear keys' };
  if (complaint.startsWith('Timeout error raised'))
    return { kind: 'ended', cause: 'macOS found its key listener too slow' };
  return undefined;
}
