import { execFile, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { closeSync, copyFileSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { windowsNodePath } from '../support/programs';

/** As a version manager installs it, in the user's folder. */
export const NODE = 'C:\\Zoë Müller\\Node für Windows\\node.exe';

/** A throwaway Windows 10, with a registry and a drive C: of its own. */
export async function startWindows() {
  const root = mkdtempSync(join(tmpdir(), 'argus-wine-'));
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    LANG: 'C.UTF-8',
    WINEPREFIX: join(root, 'prefix'),
    WINEDEBUG: '-all',
    // Wine would offer to download .NET and a browser engine, and add entries to the desktop's menu.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  };
  const local = (path) => join(env.WINEPREFIX, 'drive_c', path.replace(/^C:/, '').replaceAll('\\', '/'));
  const logPath = join(root, 'wine.log');
  function wine(...args) {
    const log = openSync(logPath, 'a');
    const child = spawn('wine', args, { env, stdio: ['ignore', log, log] });
    closeSync(log);
    return once(child, 'exit');
  }
  await wine('winecfg', '-v', 'win10');
  mkdirSync(dirname(local(NODE)), { recursive: true });
  copyFileSync(windowsNodePath, local(NODE));
  copyFileSync(join(import.meta.dirname, 'agent.mjs'), local('C:\\agent.mjs'));

  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const ended = wine(NODE, 'C:\\agent.mjs', String(server.address().port));
  const [agent] = await Promise.race([once(server, 'connection'), ended.then(() => [])]).finally(() => server.close());
  if (!agent) throw new Error(`Node did not start under Wine: ${readFileSync(logPath, 'utf8')}`);
  agent.setNoDelay().on('error', () => {});

  const children = [];
  const order = (kind, details) => agent.write(`${JSON.stringify({ kind, ...details })}\n`);
  createInterface(agent).on('line', (line) => {
    const { id, stream, bytes, code } = JSON.parse(line);
    const child = children[id];
    if (stream) return child[stream].write(bytes, 'base64');
    child.stdout.end();
    child.stderr.end();
    child.emit('exit', code);
  });

  function begin(kind, details) {
    const id = children.length;
    const stdin = new Writable({
      write(bytes, _encoding, done) {
        order('write', { id, bytes: bytes.toString('base64') });
        done();
      },
      final(done) {
        order('end', { id });
        done();
      },
    });
    // A browser, too, ends its host by closing the input.
    const parts = { stdin, stdout: new PassThrough(), stderr: new PassThrough(), kill: () => stdin.end() };
    children.push(Object.assign(new EventEmitter(), parts));
    order(kind, { id, ...details });
    return children[id];
  }

  const windows = {
    /** Where a path of Windows lies on this computer. */
    local,
    spawn: (command, args = [], options = {}) => begin('spawn', { command, args, options }),
    /** Chromium starts a host so, and a prompt any batch file. */
    spawnInShell: (line, options) =>
      windows.spawn('cmd.exe', ['/d', '/s', '/c', `"${line}"`], { ...options, windowsVerbatimArguments: true }),
    async outcomeOf(child) {
      child.stdin.end();
      const [[code], stdout, stderr] = await Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
      return { code, stdout, stderr };
    },
    /** Holds a file open as a virus scanner does, until the function that it gives is called. */
    async lock(path) {
      await once(begin('lock', { path }), 'exit');
      return () => order('unlock', { path });
    },
    async close() {
      agent.end();
      await ended;
      // This ends the programs of this prefix alone.
      await promisify(execFile)('wineserver', ['--kill'], { env }).catch(() => {});
      rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    },
  };
  return windows;
}
