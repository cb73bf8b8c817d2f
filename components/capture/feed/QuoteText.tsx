import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { UnseenMatches } from '@/components/search/UnseenMatches';
import { Button } from '@/components/ui/Button';
import type { Capture } from '@/lib/model/capture';
import '@/components/cards/in-context.css';

/** More than three lines hold at any width, so a very long quote costs nothing until it is expanded. */
const CLAMPED_LENGTH = 1200;

/** The quote, marked, among the sentences that stood around it. */
function InContext({ text, context }: { text: string | JSX.Element; context: Capture['context'] }): JSX.Element {
  if (!context) return <>{text}</>;
  return (
    <span class="in-context">
      {context.heading && <b>{context.heading}</b>}
      {context.before}
      <mark>{text}</mark>
      {context.after}
    </span>
  );
}

export function QuoteText({ capture }: { capture: Capture }): JSX.Element {
  const { text, context } = capture;
  const quote = useRef<HTMLQuoteElement>(null);
  const isExpanded = useSignal(false);
  const isCut = useSignal(false);
  const hasContext = !!(context?.before || context?.after || context?.heading);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) isCut.value = entry.target.scrollHeight > entry.target.clientHeight + 1;
    });
    if (quote.current) observer.observe(quote.current);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      <blockquote ref={quote} dir="auto" class={isExpanded.value ? 'reading' : 'reading clamped'}>
        {isExpanded.value ? (
          <InContext text={<QuoteWords capture={capture} />} context={hasContext ? context : undefined} />
        ) : (
          <QuoteWords capture={capture} text={text.slice(0, CLAMPED_LENGTH)} />
        )}
      </blockquote>
      <UnseenMatches capture={capture} quote={quote} isExpanded={isExpanded.value} />
      {(isCut.value || isExpanded.value || hasContext) && (
        <Button
          look="link"
          class={isExpanded.value || isCut.value ? undefined : 'card-context'}
          aria-expanded={isExpanded.value}
          onClick={() => (isExpanded.value = !isExpanded.value)}
        >
          {isExpanded.value ? 'Show less' : isCut.value ? 'Show more' : 'Show context'}
        </Button>
      )}
    </>
  );
}
