import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { hostState } from '@/lib/browser/host-state';
import { sendMessage } from '@/lib/browser/messages';
import type { LibraryOnDisk } from '@/lib/protocol/host-calls';
import { useStored } from '../library/use-stored';

/** The other libraries in the mirror that hold any capture, the one written last first. */
export function useLibrariesOnDisk(): LibraryOnDisk[] {
  const isConnected = useStored(hostState)?.state === 'connected';
  const libraries = useSignal<LibraryOnDisk[]>([]);
  useEffect(() => {
    // A host that stops meanwhile is reported by the host line, and asked again once it is back.
    const listing = isConnected ? sendMessage('listLibraries').catch(() => []) : Promise.resolve([]);
    void listing.then((found) => (libraries.value = found.filter(({ captureCount }) => captureCount > 0)));
  }, [isConnected]);
  return libraries.value;
}
