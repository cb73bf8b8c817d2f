import type { JSX } from 'preact';
import { usePictures } from '@/components/library/use-pictures';
import { picturesOf } from '@/lib/documents/jobs/kinds';
import type { Capture } from '@/lib/model/capture';

/** In pixels for each point of the page. Any smaller, and a minus sign could not be told from a speck. */
const LEAST_ZOOM = 0.95;
const MOST_ZOOM = 1.9;

export function PassagePictures({ capture }: { capture: Capture }): JSX.Element {
  const shown = usePictures(() => picturesOf(capture), capture);
  if (typeof shown === 'string')
    return (
      <p class="passage-pictures quiet" role="status">
        The passage cannot be shown. {shown} “Select it again” opens its source.
      </p>
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
    <figure class="passage-pictures stack" aria-label="The passage in the PDF" aria-busy={!shown} tabIndex={0}>
      {shown?.map(({ url, page, width }) => (
        <img
          key={url}
          src={url}
          alt={`The passage on page ${page} of the file`}
          style={{ minWidth: `${width * LEAST_ZOOM}px`, maxWidth: `${width * MOST_ZOOM}px` }}
        />
      )) ?? <progress aria-label="Drawing the page" />}
    </figure>
  );
}
