import { useSignal } from '@preact/signals';
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Marked } from '@/components/cards/Marked';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { shownClauses } from '@/components/library/search-state';
import type { Capture } from '@/lib/model/capture';
import { type SearchedField, searchedFieldsOf, TAG_ON_SOURCE } from '@/lib/search/store/searched-fields';
import { around, findMatches } from '@/lib/text/search/matches';
import { asksForTag, type Clause } from '@/lib/text/search/query';
import { useQuery } from '../library/use-query';

const MAX_LINES = 3;
const FURTHER_ON = 'Further on';

/** How much of a clamped quote is in sight, as far as its marks tell. */
function seenLength(quote: HTMLElement): number {
  const { bottom } = quote.getBoundingClientRect();
  const hidden = [...quote.querySelectorAll<HTMLElement>('mark[data-start]')].find((mark) => {
    const [line] = mark.getClientRects();
    return !line || line.bottom > bottom + 2;
  });
  if (hidden) return Number(hidden.dataset.start);
  // A typeset formula is there twice: as drawn, and as written.
  const drawn = [...quote.querySelectorAll('.formula-drawn')];
  return drawn.reduce((length, { textContent }) => length - textContent.length, quote.textContent.length);
}

/** An excerpt for each clause from the first text that has it, unless an earlier excerpt shows it too. */
function excerptsFor(clauses: Clause[], texts: SearchedField[]): SearchedField[] {
  const excerpts: SearchedField[] = [];
  let wanted = clauses;
  for (const { label, text } of texts) {
    const asking = label === TAG_ON_SOURCE ? wanted.filter((clause) => asksForTag(clause, text)) : [];
    if (asking.length > 0 && excerpts.length < MAX_LINES) {
      wanted = wanted.filter((clause) => !asking.includes(clause));
      excerpts.push({ label, text });
      continue;
    }
    for (const match of findMatches(text, wanted)) {
      if (!wanted.includes(match.clause) || excerpts.length === MAX_LINES) continue;
      const excerpt = around(text, match);
      const shown = findMatches(excerpt, wanted);
      wanted = wanted.filter((clause) => clause !== match.clause && !shown.some((other) => other.clause === clause));
      excerpts.push({ label, text: excerpt });
    }
  }
  return excerpts;
}

function Excerpts({ capture, clauses }: { capture: Capture; clauses: Clause[] }): JSX.Element {
  const otherFields = useQuery(() => searchedFieldsOf(capture), [capture.id, capture.sourceId, capture.title]);
  const excerpts = useMemo(
    () => excerptsFor(clauses, [{ label: FURTHER_ON, text: capture.text }, ...(otherFields ?? [])]),
    [clauses, capture.text, otherFields],
  );
  return (
    <>
      {excerpts.map(({ label, text }) => (
        <p key={label + text} class="unseen-match small">
          <span class="quiet">{label}</span>{' '}
          <bdi>{label === FURTHER_ON ? <QuoteWords capture={capture} text={text} /> : <Marked text={text} />}</bdi>
        </p>
      ))}
    </>
  );
}

interface Props {
  capture: Capture;
  /** The element that shows the quote through `QuoteWords`. */
  quote: RefObject<HTMLElement | null>;
  isExpanded: boolean;
}

/** Shows why a capture was found, where the visible lines of its quote do not. */
export function UnseenMatches({ capture, quote, isExpanded }: Props): JSX.Element | null {
  const clauses = shownClauses.value;
  const unseen = useSignal<Clause[]>([]);
  useLayoutEffect(() => {
    const box = quote.current;
    if (!box || clauses.length === 0) return;
    const observer = new ResizeObserver(() => {
      const seen = findMatches(capture.text.slice(0, seenLength(box)), clauses);
      unseen.value = clauses.filter((clause) => !seen.some((match) => match.clause === clause));
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [clauses, capture.text, isExpanded]);
  return clauses.length > 0 && unseen.value.length > 0 ? <Excerpts capture={capture} clauses={unseen.value} /> : null;
}
