import { Quote } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { IconButton } from '@/components/ui/Button';
import type { Capture } from '@/lib/model/capture';
import { citedQuotesOf, copyCitedQuotes } from './cited-quote';
import { ModelWritten } from './ModelWritten';
import { PrivateNotes } from './PrivateNotes';
import { QuoteGrip } from './QuoteGrip';
import { QuoteWords } from './QuoteWords';
import { quoteHandle, useCitedQuotes } from './quote-handle';
import { RegionImage } from './RegionImage';
import { SourceLine } from './SourceLine';
import { SourceTag } from './SourceTag';
import { CaptureTags } from './TagChips';
import './card.css';

/** A whole capture outside the feed, to read, copy or drag. The children head it. */
export function QuoteCard({ capture, children }: { capture: Capture; children: ComponentChildren }): JSX.Element {
  const copy = async (): Promise<void> => copyCitedQuotes(await citedQuotesOf([capture]));
  const Words = capture.kind === 'quote' && !capture.modelWritten ? 'blockquote' : 'p';
  return (
    <article class="card" tabIndex={-1} {...quoteHandle(useCitedQuotes(capture), copy)}>
      <header class="row">
        <span class="row grow">{children}</span>
        <QuoteGrip />
        <IconButton icon={Quote} label="Copy with citation" onClick={copy} />
      </header>
      {capture.modelWritten && <ModelWritten />}
      {capture.kind === 'region' && <RegionImage capture={capture} />}
      {capture.text && (
        <Words class="reading" dir="auto">
          <QuoteWords capture={capture} />
        </Words>
      )}
      <CaptureTags capture={capture} />
      <PrivateNotes subject={{ captureId: capture.id }} />
      <footer class="row">
        <SourceTag capture={capture} />
        <SourceLine capture={capture} />
      </footer>
    </article>
  );
}
