import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { sendMessage } from '@/lib/browser/messages';
import type { LibraryOnDisk } from '@/lib/protocol/host-calls';
import { readIdentity } from '@/lib/store/identity';
import { hostState } from '@/lib/sync/browser/host-state';

const holdsWork = ({ captureCount, claimCount, boardCount, sourceCount, questionCount }: LibraryOnDisk): boolean =>
  captureCount + claimCount + boardCount + sourceCount + questionCount > 0;

/** The other libraries in the mirror that hold any work, the one written last first. */
export function useLibrariesOnDisk(): LibraryOnDisk[] {
  const isConnected = useStored(hostState)?.state === 'connected';
  const ownId = useQuery(readIdentity, [])?.libraryId;
  const libraries = useSignal<LibraryOnDisk[]>([]);
  useEffect(() => {
    // A host that stops meanwhile is reported by the host line, and asked again once it is back.
    const listing = isConnected && ownId ? sendMessage('listLibraries').catch(() => []) : Promise.resolve([]);
    void listing.then((found) => (libraries.value = found.filter(holdsWork)));
  }, [isConnected, ownId]);
  // A host that has only just started does not know yet which library is this browser's, and lists that too.
  return libraries.value.filter(({ libraryId }) => libraryId !== ownId);
}
