import type { JSX } from 'preact';
import { Time } from '@/components/ui/Time';
import type { LibraryOnDisk } from '@/lib/protocol/host-calls';
import { counted, excerpt } from '@/lib/text/excerpt';

function contentsOf({ captureCount, claimCount, boardCount, sourceCount, questionCount }: LibraryOnDisk): string {
  const counts = {
    capture: captureCount,
    claim: claimCount,
    board: boardCount,
    // Captures bring their sources with them, which goes without saying.
    source: captureCount > 0 ? 0 : sourceCount,
    question: questionCount,
  };
  const parts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
  return new Intl.ListFormat('en-GB').format(parts);
}

export function LibrarySummary({ library }: { library: LibraryOnDisk }): JSX.Element {
  return (
    <p class="grow">
      {contentsOf(library)} in {excerpt(library.sessionNames.map((name) => `“${name}”`).join(', '), 80)}
      <span class="quiet">
        {' · '}
        <Time time={library.writtenAt} />
      </span>
    </p>
  );
}
