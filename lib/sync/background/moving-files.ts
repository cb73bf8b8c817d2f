import type { FilesAt } from '@/lib/protocol/file-calls';
import { anyFileChange, restMsFor } from '@/lib/store/kept-files';
import { watch } from '@/lib/store/watch';
import { messageOf } from '@/lib/text/refusal';
import type { FilesStatus } from '../status';
import { exchangeFiles, type FileLink } from '../store/exchange-files';

/** Nothing tells of a file that has come, gone or decayed on the disk, so it is looked at this often. */
const PAUSE_MS = 4000;
/** A listing takes longer the more files there are. */
const PAUSE_MS_PER_FILE = 20;
/** A full disk is not filled again at once. */
const PAUSE_AFTER_FAILURE_MS = 15_000;

export interface MovingFiles {
  /** Keeps to this place from now on, or with nothing stops. Call it only while the place is this library's own. */
  follow(at: FilesAt | undefined): void;
}

/** Runs rounds of `exchangeFiles` beside the rows, which never wait for them. */
export function moveFiles(link: FileLink, onStatus?: (status: FilesStatus) => void): MovingFiles {
  let followed: { at: FilesAt; stop(): void } | undefined;
  let running = Promise.resolve();

  function start(at: FilesAt): () => void {
    let [isStopped, isQueued, restedAt] = [false, false, 0];
    let status: FilesStatus = { awaited: 0, unsent: 0 };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const untilStopped: FileLink = {
      call: (name, argument) => (isStopped ? Promise.reject(new Error('Stopped')) : link.call(name, argument)),
    };

    function report(news: Partial<FilesStatus>): void {
      status = { ...status, ...news };
      if (!isStopped) onStatus?.(status);
    }

    async function round(): Promise<void> {
      await new Promise((resolve) => setTimeout(resolve, Math.max(0, restedAt - Date.now())));
      isQueued = false;
      clearTimeout(timer);
      if (isStopped) return;
      let pause = PAUSE_AFTER_FAILURE_MS;
      let problem: string | undefined;
      try {
        const count = await exchangeFiles(untilStopped, at, onStatus && report);
        restedAt = Date.now() + restMsFor(count);
        pause = PAUSE_MS + (count * PAUSE_MS_PER_FILE) / (status.awaited > 0 ? 10 : 1);
      } catch (error) {
        problem = messageOf(error);
      }
      report({ problem });
      if (!isStopped) timer = setTimeout(queue, pause);
    }

    function queue(): void {
      if (!isQueued) running = running.then(round);
      isQueued = true;
    }

    const stopWatching = watch(anyFileChange, queue, console.error);
    return () => {
      isStopped = true;
      stopWatching();
      clearTimeout(timer);
    };
  }

  return {
    follow(at) {
      if (at?.ownerId === followed?.at.ownerId && at?.syncFolder === followed?.at.syncFolder) return;
      followed?.stop();
      followed = at && { at, stop: start(at) };
    },
  };
}
