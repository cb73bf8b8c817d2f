import { useSignal } from '@preact/signals';
import { CaseSensitive, ChevronDown, ChevronUp, X } from 'lucide-preact';
import { FindState } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '@/components/ui/Button';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { useViewerEvent } from './use-viewer-event';

interface Props {
  viewer: Viewer;
  /** Goes up each time the user asks to find, which puts the focus back in the field. */
  asked: number;
  onClose(): void;
}

export function FindBar({ viewer, asked, onClose }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const caseSensitive = useSignal(false);
  const { state, matchesCount } = useViewerEvent<{ state: number; matchesCount: { current: number; total: number } }>(
    viewer,
    'updatefindcontrolstate',
    'updatefindmatchescount',
  );
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [asked]);
  useLayoutEffect(() => () => viewer.events.dispatch('findbarclose', {}), [viewer]);

  function find(type: '' | 'again' | 'casesensitivitychange', findPrevious = false): void {
    viewer.events.dispatch('find', {
      type,
      query: field.current?.value,
      caseSensitive: caseSensitive.value,
      highlightAll: true,
      findPrevious,
    });
  }

  const total = field.current?.value ? matchesCount?.total : undefined;
  return (
    <search class="find-bar reader-group" onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <input
        ref={field}
        aria-label="Find in PDF"
        placeholder="Find in PDF"
        dir="auto"
        onInput={() => find('')}
        onKeyDown={({ key, shiftKey, isComposing }) => key === 'Enter' && !isComposing && find('again', shiftKey)}
      />
      <output class="quiet small">
        {total ? `${matchesCount?.current} of ${total}` : total === 0 && state === FindState.NOT_FOUND && 'No match'}
      </output>
      <IconButton
        icon={CaseSensitive}
        label="Match case"
        aria-pressed={caseSensitive.value}
        onClick={() => {
          caseSensitive.value = !caseSensitive.value;
          find('casesensitivitychange');
        }}
      />
      <IconButton icon={ChevronUp} label="Previous match" disabled={!total} onClick={() => find('again', true)} />
      <IconButton icon={ChevronDown} label="Next match" disabled={!total} onClick={() => find('again')} />
      <IconButton icon={X} label="Close find" onClick={onClose} />
    </search>
  );
}
