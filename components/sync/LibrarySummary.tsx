import type { JSX } from 'preact';
import { Time } from '@/components/ui/Time';
import type { LibraryOnDisk } from '@/lib/protocol/host-calls';
import { counted, excerpt } from '@/lib/text/excerpt';

export function LibrarySummary({ library }: { library: LibraryOnDisk }): JSX.Element {
  return (
    <p class="grow">
      {counted(library.captureCount, 'capture')} in{' '}
      {excerpt(library.sessionNames.map((name) => `“${name}”`).join(', '), 80)}
      <span class="quiet">
        {' · '}
        <Time time={library.writtenAt} />
      </span>
    </p>
  );
}
