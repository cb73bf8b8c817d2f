/** The key library's helper program for each system. The build copies them beside the host. */
export const KEY_HELPERS: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'X11KeyServer',
  darwin: 'MacKeyServer',
  win32: 'WinKeyServer.exe',
};
