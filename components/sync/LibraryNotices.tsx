import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { forgetCopyNotice, readIdentity } from '@/lib/store/identity';
import { LibrarySummary } from './LibrarySummary';
import { restoreFromDisk, restoreWasOffered } from './restoring';
import { useLibrariesOnDisk } from './use-libraries-on-disk';

function RestoreOffer(): JSX.Element | null {
  const [library] = useLibrariesOnDisk();
  if (!library) return null;
  return (
    <section class="banner row wrap" aria-label="Earlier library">
      <div class="field">
        <strong>There is an earlier library on this computer</strong>
        <LibrarySummary library={library} />
      </div>
      <div class="row">
        <Button look="primary" onClick={() => restoreFromDisk(library)}>
          Restore it
        </Button>
        <Button look="ghost" title="It stays on offer in Settings" onClick={() => restoreWasOffered.set(true)}>
          Not now
        </Button>
      </div>
    </section>
  );
}

function CopyNotice({ originalId }: { originalId: string }): JSX.Element {
  const original = useLibrariesOnDisk().find(({ libraryId }) => libraryId === originalId);
  return (
    <section class="banner row wrap" aria-label="Copied profile">
      <div class="field">
        <strong>This browser profile is a copy, or was rolled back</strong>
        <p>It now has a folder of its own on disk. The earlier folder is untouched, and may hold newer work.</p>
      </div>
      <div class="row wrap">
        {original && (
          <Button
            look="primary"
            onClick={() => restoreFromDisk(original).then((isDone) => (isDone ? forgetCopyNotice() : undefined))}
          >
            Bring that work in
          </Button>
        )}
        <Button look="ghost" onClick={forgetCopyNotice}>
          Dismiss
        </Button>
      </div>
    </section>
  );
}

/** Restoring is offered, and never done unasked. */
export function LibraryNotices(): JSX.Element | null {
  const originalId = useQuery(readIdentity, [])?.copiedFrom;
  const wasOffered = useStored(restoreWasOffered) ?? true;
  if (originalId) return <CopyNotice originalId={originalId} />;
  return wasOffered ? null : <RestoreOffer />;
}
