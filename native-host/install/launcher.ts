import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { InstalledCommand } from '@/lib/protocol/host-calls';
import { BUNDLE_FOLDER, HOME } from '../system/home';

const SUFFIX = process.platform === 'win32' ? '.cmd' : '';

/** The browser runs the first. The second is `argus` for desktop shortcuts, which have no version manager's PATH. */
export const HOST_LAUNCHER = join(HOME.bin, `argus-host${SUFFIX}`);
export const COMMAND_LAUNCHER = join(HOME.bin, `argus${SUFFIX}`);

/** The copy of Node that a batch file is given when it cannot name the original. */
const OWN_NODE = join(HOME.bin, 'node.exe');

/**
 * Windows reads a batch file in the console's code page, which can be any. So this is ASCII, and finds the home itself.
 * When Node ends, Windows reads on from the same byte of a file that an update may have replaced meanwhile. So Node's
 * path, which is all that differs between two installs, comes last.
 */
export function batchLauncher(node: string, script: string): string {
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    'set "ARGUS_HOME=%~dp0.."',
    'goto choose',
    ':run',
    'if not exist "%ARGUS_NODE%" set "ARGUS_NODE=node"',
    `"%ARGUS_NODE%" "%~dp0..\\host\\${script}" %*`,
    'exit /b %ERRORLEVEL%',
    ':choose',
    `set "ARGUS_NODE=${node === OWN_NODE ? '%~dp0node.exe' : node.replaceAll('%', '%%')}"`,
    'goto run',
    '',
  ].join('\r\n');
}

function shellLauncher(node: string, script: string): string {
  const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;
  return [
    '#!/bin/sh',
    `export ARGUS_HOME=${quoted(HOME.root)}`,
    `node=${quoted(node)}`,
    '[ -x "$node" ] || node=node',
    `exec "$node" ${quoted(join(HOME.host, script))} "$@"`,
    '',
  ].join('\n');
}

/** Each runs its script with the Node that installed it or, once an upgrade has removed that one, with the PATH's. */
export function launcherFiles(): Map<string, Buffer> {
  const isWindows = process.platform === 'win32';
  const node = isWindows && /[^ -~]/.test(process.execPath) ? OWN_NODE : process.execPath;
  const running = (script: string): Buffer => Buffer.from((isWindows ? batchLauncher : shellLauncher)(node, script));
  const files = new Map([
    [HOST_LAUNCHER, running('host.mjs')],
    [COMMAND_LAUNCHER, running('argus.mjs')],
  ]);
  return node === OWN_NODE ? files.set(node, readFileSync(process.execPath)) : files;
}

/** Many programs cannot start a `.cmd` file, so on Windows they are given Node itself. So they are before an install. */
export function installedCommand(): InstalledCommand {
  const computer = { platform: process.platform, userFolder: homedir() };
  const isInstalled = existsSync(COMMAND_LAUNCHER);
  if (isInstalled && process.platform !== 'win32') return { ...computer, command: COMMAND_LAUNCHER, args: [] };
  const script = join(isInstalled ? HOME.host : BUNDLE_FOLDER, 'argus.mjs');
  return { ...computer, command: process.execPath, args: [script], env: { ARGUS_HOME: HOME.root } };
}
