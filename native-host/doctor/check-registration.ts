import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { HOST_CALLS } from '@/lib/protocol/host-calls';
import { EXTENSION_ID, FIREFOX_ID } from '@/lib/protocol/identity';
import { messageOf } from '@/lib/text/refusal';
import { version } from '@/package.json';
import { isProgram } from '../install/browsers';
import { HOST_LAUNCHER } from '../install/launcher';
import { isInRegistry, manifestSchema, originOf, type Registration } from '../install/registration';
import { readRecord } from '../system/files';
import { linkStreams } from '../system/framing';
import { HOME } from '../system/home';
import type { Diagnosis } from './diagnosis';

const PATIENCE_MS = 10_000;

/** A host that is only greeted starts nothing and opens no library, so this cannot disturb a running one. */
async function greet(launcher: string): Promise<{ version: string; linkVersion: number }> {
  // A browser does not have this terminal's ARGUS_HOME, and runs a batch file through the shell.
  const shell = process.platform === 'win32';
  const env = { ...process.env, ARGUS_HOME: undefined };
  const host = spawn(shell ? `"${launcher}"` : launcher, [originOf(EXTENSION_ID)], { shell, env });
  let log = '';
  host.stderr.on('data', (text) => {
    log = `${log}${text}`.slice(0, 4000);
  });
  const link = linkStreams(host.stdout, host.stdin, { local: {}, remote: HOST_CALLS, handlers: {} });
  const answer = link.call('hello', { linkVersion: SCHEMA_VERSION, version }).catch(() => undefined);
  const ended = once(host, 'close', { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ([code]) => log.match(/^\w*Error\b.*/m)?.[0] ?? (log.trim().split('\n')[0] || `it ended with code ${code}`),
    (error) => (error.name === 'AbortError' ? 'it gave no answer in 10 seconds' : messageOf(error)),
  );
  try {
    const greeting = await Promise.race([answer, ended.then(() => undefined)]);
    if (!greeting) throw new Error(await ended);
    return greeting;
  } finally {
    host.kill();
    for (const stream of host.stdio) stream?.destroy();
  }
}

export async function checkRegistration({
  label,
  manifest,
  registryKeys,
  isFirefox,
}: Registration): Promise<Diagnosis> {
  const remedy = 'Run "argus install" again, with the options that you gave it before.';
  const broken = (why: string): Diagnosis => ({ message: `The registration for ${label} ${why}.`, remedy });
  const written = readRecord(manifest, manifestSchema);
  if (!written) return broken(`is missing or damaged: ${manifest}`);
  if (!registryKeys.every(isInRegistry)) return broken('is missing from the Windows registry');
  const admitted = [...written.allowed_origins, ...written.allowed_extensions];
  if (!admitted.includes(isFirefox ? FIREFOX_ID : originOf(EXTENSION_ID)))
    return broken('does not admit the ARGUS extension');
  if (!isProgram(written.path)) return broken(`names ${written.path}, which is missing or cannot be run`);
  try {
    const host = await greet(written.path);
    if (host.version !== version) return broken(`starts version ${host.version}, and this command is ${version}`);
  } catch (error) {
    return broken(`names a host that does not start: ${messageOf(error)}`);
  }
  if (written.path === HOST_LAUNCHER) return { message: `The host of ${label} starts and answers.` };
  return {
    message: `The host of ${label} starts, but from ${written.path}, outside ${HOME.root}.`,
    remedy: 'Set ARGUS_HOME to the folder that it was installed in, or run "argus install" to use this one.',
    minor: true,
  };
}
