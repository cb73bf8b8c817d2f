import type { JSX } from 'preact';
import type { Excerpt } from '@/lib/model/answer';
import { excerpt as shortened } from '@/lib/text/excerpt';
import { showExcerpt } from './ExcerptDialog';
import { ExcerptWords } from './ExcerptWords';
import { ModelWritten } from './ModelWritten';
import './answer.css';

interface Props {
  excerpt: Excerpt;
  /** With a number, it is one line under an answer. Without, it shows its words. */
  number?: number;
  quotations?: string[];
}

export function ExcerptRow({ excerpt, number, quotations }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={number ? 'row-button excerpt' : 'row-button excerpt whole'}
      onClick={() => showExcerpt(excerpt, quotations)}
    >
      {!number && (
        <span class="reading clamped" dir="auto">
          <ExcerptWords id={excerpt.id} text={shortened(excerpt.text, 600)} />
        </span>
      )}
      <span class="row small quiet">
        {number && <span class="citation">{number}</span>}
        <bdi class="truncate">{excerpt.label}</bdi>
        {excerpt.bearing && <span class="excerpt-bearing">{excerpt.bearing}</span>}
        {excerpt.modelWritten && <ModelWritten />}
      </span>
    </button>
  );
}
