import type { JSX } from 'preact';
import { canOpen, openSource } from '@/lib/documents/browser/kinds';
import type { Capture } from '@/lib/model/capture';
import { Marked } from './Marked';

export function SourceLine({ capture }: { capture: Capture }): JSX.Element {
  const { url } = capture;
  const title = capture.title || url || 'No source';
  if (!canOpen(capture))
    return (
      <span class="card-source truncate">
        <Marked text={title} />
      </span>
    );
  return (
    <a
      class="card-source truncate"
      dir="auto"
      href={url}
      title={`${title}\n${url}`}
      onClick={(event) => {
        event.preventDefault();
        void openSource(capture);
      }}
    >
      <Marked text={title} />
    </a>
  );
}
