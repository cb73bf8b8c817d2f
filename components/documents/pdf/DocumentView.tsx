import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { RetakeBar } from '@/components/capture/corrections/RetakeBar';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import { createViewer, type Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { FindBar } from './FindBar';
import { Findings } from './Findings';
import { printing } from './file-actions';
import { followPlace } from './follow-place';
import { Highlights } from './Highlights';
import { JumpBack } from './JumpBack';
import { type OutlineEntry, PdfOutline } from './PdfOutline';
import { ReaderToolbar } from './ReaderToolbar';
import { showsScan } from './read-selection';
import { listenForInput } from './reader-input';
import type { OpenDocument } from './reader-state';
import { showSoughtWords } from './show-sought';
import { WaysOut } from './WaysOut';

function Notes({ reading }: { reading: OpenDocument }): JSX.Element {
  const isScanKnown = useSignal(false);
  return (
    <>
      {showsScan.value && !isScanKnown.value && (
        <p class="reader-note row wrap" role="status">
          This page has no text to select: it is a scan or a picture.
          <Button look="link" onClick={() => sendMessage('captureRegionHere')}>
            Capture region
          </Button>
          <WaysOut arrival={reading.arrival} look="link" />
          <Button look="link" onClick={() => (isScanKnown.value = true)}>
            Dismiss
          </Button>
        </p>
      )}
      {printing.value && (
        <p class="reader-note row" role="status">
          Preparing to print
          <progress value={printing.value.share} />
          <Button look="link" onClick={printing.value.cancel}>
            Cancel
          </Button>
        </p>
      )}
    </>
  );
}

export function DocumentView({ reading }: { reading: OpenDocument }): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const created = useSignal<Viewer | undefined>(undefined);
  const outline = useSignal<OutlineEntry[] | null>(null);
  const showsOutline = useSignal(false);
  const findsAsked = useSignal(0);
  const find = (): number => findsAsked.value++;

  useLayoutEffect(() => {
    const stop = new AbortController();
    const viewer = createViewer(container.current as HTMLDivElement, reading.drawn, reading.text);
    created.value = viewer;
    listenForInput(reading, viewer, find, stop.signal);
    void followPlace(reading, viewer, stop.signal);
    showSoughtWords(reading, viewer, stop.signal);
    void reading.text.document.getOutline().then((entries) => (outline.value = entries));
    return () => stop.abort();
  }, [reading]);

  const viewer = created.value;
  function closeFind(): void {
    findsAsked.value = 0;
    container.current?.focus();
  }
  return (
    <div class="reader">
      {viewer && (
        <Boundary name="The toolbar">
          <ReaderToolbar
            reading={reading}
            viewer={viewer}
            showsOutline={outline.value?.length ? showsOutline.value : undefined}
            onOutline={() => (showsOutline.value = !showsOutline.value)}
            onFind={find}
          />
        </Boundary>
      )}
      {viewer && showsOutline.value && (
        <Boundary name="The outline">
          <PdfOutline viewer={viewer} entries={outline.value ?? []} />
        </Boundary>
      )}
      <main>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
        <div ref={container} class="reader-pages" tabIndex={0}>
          <div class="pdfViewer" />
        </div>
        {viewer && findsAsked.value > 0 && (
          <Boundary name="Find">
            <FindBar viewer={viewer} asked={findsAsked.value} onClose={closeFind} />
          </Boundary>
        )}
        <div class="reader-notes" data-argus-overlay>
          {viewer && (
            <Boundary name="Your highlights">
              <Highlights reading={reading} viewer={viewer} />
            </Boundary>
          )}
          {viewer && (
            <Boundary name="The findings">
              <Findings reading={reading} viewer={viewer} />
            </Boundary>
          )}
          {viewer && (
            <Boundary name="The way back">
              <JumpBack viewer={viewer} />
            </Boundary>
          )}
          <Boundary name="A notice">
            <RetakeBar class="reader-note" onReplaced={() => getSelection()?.removeAllRanges()} />
          </Boundary>
          <Notes reading={reading} />
        </div>
      </main>
    </div>
  );
}
