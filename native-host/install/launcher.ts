import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { InstalledCommand } from '@/lib/protocol/host-calls';
import { PRIVATE_FOLDER } from '../system/files';
import { BUNDLE_FOLDER, HOME } from '../system/home';

const SUFFIX = process.platform === 'win32' ? '.cmd' : '';

/** The browser runs the first. The second is `argus` for desktop shortcuts, which have no version manager's PATH. */
export const HOST_LAUNCHER = join(HOME.bin, `argus-host${SUFFIX}`);
export const COMMAND_LAUNCHER = join(HOME.bin, `argus${SUFFIX}`);

/** Runs `script` with the Node that installed it or, once an upgrade has removed that one, with the PATH's. */
export function launcherText(platform: NodeJS.Platform, paths: { home: string; node: string; script: string }): string {
  if (platform === 'win32') {
    const literal = (path: string): string => path.replaceAll('%', '%%');
    return [
      '@echo off',
      'setlocal DisableDelayedExpansion',
      // Without its own input, `chcp` would eat the first frame.
      'chcp 65001 >nul <nul',
      `set "ARGUS_HOME=${literal(paths.home)}"`,
      `set "ARGUS_NODE=${literal(paths.node)}"`,
      'if not exist "%ARGUS_NODE%" set "ARGUS_NODE=node"',
      `"%ARGUS_NODE%" "${literal(paths.script)}" %*`,
      '',
    ].join('\r\n');
  }
  const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;
  return [
    '#!/bin/sh',
    `export ARGUS_HOME=${quoted(paths.home)}`,
    `node=${quoted(paths.node)}`,
    '[ -x "$node" ] || node=node',
    `exec "$node" ${quoted(paths.script)} "$@"`,
    '',
  ].join('\n');
}

export function writeLaunchers(): void {
  mkdirSync(HOME.bin, PRIVATE_FOLDER);
  for (const [launcher, script] of [
    [HOST_LAUNCHER, 'host.mjs'],
    [COMMAND_LAUNCHER, 'argus.mjs'],
  ] as const) {
    const paths = { home: HOME.root, node: process.execPath, script: join(HOME.host, script) };
    writeFileSync(launcher, launcherText(process.platform, paths));
    chmodSync(launcher, 0o700);
  }
}

/** Many programs cannot start a `.cmd` file, so on Windows they are given Node itself. So they are before an install. */
export function installedCommand(): InstalledCommand {
  const computer = { platform: process.platform, userFolder: homedir() };
  const isInstalled = existsSync(COMMAND_LAUNCHER);
  if (isInstalled && process.platform !== 'win32') return { ...computer, command: COMMAND_LAUNCHER, args: [] };
  const script = join(isInstalled ? HOME.host : BUNDLE_FOLDER, 'argus.mjs');
  return { ...computer, command: process.execPath, args: [script], env: { ARGUS_HOME: HOME.root } };
}
