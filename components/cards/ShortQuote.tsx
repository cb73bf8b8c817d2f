import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { excerpt } from '@/lib/text/excerpt';
import { WithFormulas } from './WithFormulas';
import './short-quote.css';

/** Says in a dialog which capture it is about. */
export function ShortQuote({ capture }: { capture: Capture }): JSX.Element {
  return (
    <blockquote class="short-quote reading clamped" dir="auto" data-weight={capture.weight}>
      <WithFormulas text={excerpt(capture.text, 240) || capture.title} of={capture} />
    </blockquote>
  );
}
