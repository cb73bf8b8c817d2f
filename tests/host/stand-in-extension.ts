import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { relationFromWord } from '@/lib/model/connection';
import { newId } from '@/lib/model/ids';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { EXTENSION_CALLS, HOST_CALLS } from '@/lib/protocol/host-calls';
import { decodeFrames, linkStreams } from '@/native-host/system/framing';
import { StandInLibrary } from './stand-in-library';

const BATCH_ROWS = 500;

function startAsBrowser(computer, { env, shell = '' }) {
  const { path, allowed_origins } = JSON.parse(readFileSync(computer.manifest, 'utf8'));
  return spawn('sh', ['-c', `${shell}\nexec "$0" "$1"`, path, allowed_origins[0]], {
    env: { ...computer.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
}

/** Starts the registered host as a browser does, or takes one as `child`, and plays the extension's end of the link. */
export function launchHost(computer, options = {}) {
  const {
    library = new StandInLibrary(),
    cleanUp = onTestFinished,
    child = startAsBrowser(computer, options),
  } = options;
  const exited = once(child, 'exit');
  let sentRevision = 0;
  let synced = Promise.resolve();

  /** As in the extension, a write is answered before the mirror has it. */
  function written(answer) {
    setTimeout(() => extension.sync().catch(() => {}), 20);
    return { ...answer, revision: library.revision };
  }

  const link = linkStreams(child.stdout, child.stdin, {
    local: EXTENSION_CALLS,
    remote: HOST_CALLS,
    handlers: {
      status(status) {
        extension.status = status;
      },
      syncFolderChanged() {
        extension.folderChanges += 1;
      },
      reopen: () => void extension.reopen().catch(() => {}),
      press(press) {
        extension.presses.push(press);
        if (press.action === 'next_theme') library.activate(library.sessionId, 'Diet');
        const ok = press.action !== 'capture_red';
        return written({ ok, message: ok ? `Did ${press.action}` : 'Nothing is selected' });
      },
      capture: ({ text, weight, id }) => written({ id: library.capture(text, { weight, ...(id && { id }) }).id }),
      addConnection({ from_id, to_id, relationship }) {
        if (!library.get('captures', to_id)) throw new Error(`There is no capture ${to_id}`);
        return written({ id: library.connect(from_id, to_id, relationFromWord(relationship)).id });
      },
      propose: (proposed) => ({ session: 'Thesis', waiting: extension.proposals.push(proposed) }),
      keysExported: () => undefined,
      checkLibrary: () => ({ found: [], left: [] }),
      undoLast() {
        library.trash('captures', library.since(0).findLast(({ change }) => change.table === 'captures').change.id);
        return written({});
      },
    },
  });

  async function sendChanges() {
    const pending = library.since(sentRevision);
    let answer = {};
    do {
      const rows = pending.splice(0, BATCH_ROWS);
      sentRevision = rows.at(-1)?.revision ?? sentRevision;
      extension.token = newId('token');
      const changes = rows.map(({ change }) => change);
      answer = await link.call('append', {
        token: extension.token,
        revision: sentRevision,
        changes,
        more: pending.length > 0,
      });
    } while (pending.length > 0);
    return answer;
  }

  const extension = {
    child,
    link,
    library,
    exited,
    presses: [],
    proposals: [],
    folderChanges: 0,
    frames: [],
    status: undefined,
    token: undefined,
    problems: (part) => extension.status.problems.filter((problem) => problem.part === part),
    async configure(settings = {}) {
      await link.call('hello', { linkVersion: SCHEMA_VERSION, version: '0.0.0' });
      extension.status = await link.call('configure', settings);
    },
    async open() {
      extension.opened = await link.call('open', { libraryId: library.id });
      sentRevision = extension.opened.last?.revision ?? 0;
      return extension.opened;
    },
    reopen() {
      synced = synced.then(extension.open);
      return extension.sync();
    },
    sync() {
      synced = synced.then(sendChanges);
      return synced;
    },
    async quit() {
      child.stdin.end();
      await exited;
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
  child.stdout.on('data', decodeFrames({ frame: (frame) => frame.type === 'ERROR' && extension.frames.push(frame) }));
  cleanUp(extension.kill);
  return extension;
}

/** A host that has caught up with the library. */
export async function connectExtension(computer, options = {}) {
  const extension = launchHost(computer, options);
  await extension.configure(options.settings);
  await extension.open();
  await extension.sync();
  return extension;
}
