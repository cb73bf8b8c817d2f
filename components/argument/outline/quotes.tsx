import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { RegionImage } from '@/components/cards/RegionImage';
import { NoticeBadge } from '@/components/cards/SourceBadge';
import { Button } from '@/components/ui/Button';
import { type Card, cardFoot } from '@/lib/argument/board/plan';
import { canOpen, openSource } from '@/lib/documents/browser/kinds';
import { pagesOf } from '@/lib/documents/kinds';
import type { Capture } from '@/lib/model/capture';
import { authorYear, shownTitle } from '@/lib/sources/citation';

/** About a page. A longer quote would push its claim out of sight. */
const LONG_QUOTE = 2000;

/** Only a source's own words are set as a quotation. */
export function CaptureWords({ capture }: { capture: Capture }): JSX.Element {
  const { kind, modelWritten, text } = capture;
  const isWhole = useSignal(false);
  const isCut = text.length > LONG_QUOTE && !isWhole.value;
  const Box = kind === 'quote' && !modelWritten ? 'blockquote' : 'p';
  return (
    <>
      {modelWritten && <ModelWritten />}
      {kind === 'note' && !modelWritten && <span class="outline-label">Note</span>}
      {kind === 'region' && <RegionImage capture={capture} />}
      {text && (
        <Box class={Box === 'p' ? 'outline-words' : 'outline-words reading'} dir="auto" draggable>
          <QuoteWords capture={capture} text={isCut ? `${text.slice(0, LONG_QUOTE)}…` : text} clauses={[]} />
        </Box>
      )}
      {text.length > LONG_QUOTE && (
        <Button look="link" class="outline-link" onClick={() => (isWhole.value = isCut)}>
          {isCut ? 'Show more' : 'Show less'}
        </Button>
      )}
    </>
  );
}

/** Author, year and page, then the title as far as there is room. For a capture it leads to the passage. */
export function CardCitation({ card, isShort }: { card: Card; isShort?: boolean }): JSX.Element | null {
  const { capture, claim, source } = card;
  const seen = capture ?? claim?.origin;
  if (!seen) return cardFoot(card) ? <span class="truncate">{cardFoot(card)}</span> : null;
  const title = shownTitle(seen, source) || seen.url || 'No source';
  const author = source && authorYear(source.csl);
  const short = [author, pagesOf(seen)].filter(Boolean).join(', ');
  const words = (
    <>
      {short && <b>{short} </b>}
      {!(isShort && author) && <bdi>{title}</bdi>}
    </>
  );
  function open(event: Event): void {
    event.preventDefault();
    void openSource(capture as Capture);
  }
  return (
    <>
      <NoticeBadge source={source} />
      {capture && canOpen(capture) ? (
        <a class="outline-citation truncate" href={capture.url} title={title} draggable={false} onClick={open}>
          {words}
        </a>
      ) : (
        <span class="outline-citation truncate" title={title}>
          {words}
        </span>
      )}
    </>
  );
}
