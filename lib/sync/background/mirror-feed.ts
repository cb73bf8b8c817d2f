import { isDamaged } from '@/lib/model/change';
import { randomPart } from '@/lib/model/ids';
import type { HOST_CALLS } from '@/lib/protocol/host-calls';
import type { RpcLink } from '@/lib/protocol/link';
import { currentRevision, pagesSince } from '@/lib/store/change-feed';
import { ensureIdentity, recogniseToken, storeToken, takeNewIdentity } from '@/lib/store/identity';

export type HostLink = RpcLink<typeof HOST_CALLS>;

/** The revision that the host has on disk, in a folder that this very database wrote. */
async function openOwnFolder(link: HostLink): Promise<number> {
  const { libraryId } = await ensureIdentity();
  const { last, inUse } = await link.call('open', { libraryId });
  const isOwn = !last || ((await recogniseToken(last.token)) && last.revision <= (await currentRevision()));
  if (isOwn && !inUse) return last?.revision ?? 0;

  // This profile is a copy, or was rolled back. The folder holds work that it lacks, and stays as it is.
  await link.call('open', { libraryId: (await takeNewIdentity()).libraryId });
  return 0;
}

/**
 * Sends the host all that its disk lacks. Call the result after each commit: it resolves once the host has caught up,
 * and rejects when the link has failed. With `reopen`, it first asks again what the disk has. The host reads its
 * log while the library gets `ready`, and no row is sent before that.
 */
export function createMirrorFeed(
  link: HostLink,
  ready?: () => Promise<void>,
): (options?: { reopen: boolean }) => Promise<void> {
  let sentUpTo = 0;
  let mustOpen = true;
  const series = randomPart(16);
  let batches = 0;

  /** It is stored before it is sent, so that a crash in between never looks like a rollback. One that finds no page is never sent. */
  function nextToken(): Promise<string> {
    batches += 1;
    return storeToken(series, batches);
  }

  async function catchUp(): Promise<void> {
    const isFirst = mustOpen;
    mustOpen = false;
    if (isFirst) sentUpTo = await openOwnFolder(link);
    await ready?.();
    // The first token is stored while its page is read, since a subscriber waits for both.
    let storing: Promise<string> | undefined = isFirst ? undefined : nextToken();
    storing?.catch(() => undefined);
    for await (const page of pagesSince(sentUpTo)) {
      if (mustOpen || (page.revision === sentUpTo && !isFirst)) return;
      const token = await (storing ?? nextToken());
      storing = undefined;
      // The host would refuse the whole batch. This way it keeps the row's last whole state, until a repair sends another.
      const changes = page.changes.filter((change) => !isDamaged(change));
      await link.call('append', { ...page, changes, token });
      sentUpTo = page.revision;
    }
  }

  // One run at a time, and all the commits made during a run share the next.
  let running = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return (options) => {
    if (options?.reopen) mustOpen = true;
    waiting ??= running.then(() => {
      waiting = undefined;
      return catchUp();
    });
    running = waiting;
    return waiting;
  };
}
