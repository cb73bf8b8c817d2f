import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { picturesOf } from '@/lib/documents/jobs/kinds';
import type { Capture } from '@/lib/model/capture';
import { messageOf } from '@/lib/text/refusal';

/** In pixels for each point of the page. Any smaller, and a minus sign could not be told from a speck. */
const LEAST_ZOOM = 0.95;
const MOST_ZOOM = 1.9;

export function PassagePictures({ capture }: { capture: Capture }): JSX.Element {
  const shown = useSignal<Awaited<ReturnType<typeof picturesOf>> | string | undefined>(undefined);
  useEffect(() => {
    const drawing = picturesOf(capture).catch(messageOf);
    void drawing.then((result) => (shown.value = result));
    return () =>
      void drawing.then((result) => {
        if (typeof result !== 'string') for (const { url } of result) URL.revokeObjectURL(url);
      });
  }, [capture]);

  if (typeof shown.value === 'string')
    return (
      <p class="passage-pictures quiet" role="status">
        The passage cannot be shown. {shown.value} “Select it again” opens its source.
      </p>
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
    <figure class="passage-pictures stack" aria-label="The passage in the PDF" aria-busy={!shown.value} tabIndex={0}>
      {shown.value?.map(({ url, page, width }) => (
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
