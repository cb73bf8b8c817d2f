import type { JSX } from 'preact';
import { counted } from '@/lib/model/count';
import { excerpt } from '@/lib/model/excerpt';
import type { LibraryOnDisk } from '@/lib/protocol/host-calls';
import { Time } from '../ui/Time';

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
