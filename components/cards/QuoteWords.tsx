import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import type { Clause } from '@/lib/text/search/query';
import { marksIn } from './Marked';
import { WithFormulas } from './WithFormulas';

interface Props {
  capture: Capture;
  text?: string;
  /** Without these, the matches of this page's search are marked. */
  clauses?: Clause[];
}

export function QuoteWords({ capture, text = capture.text, clauses }: Props): JSX.Element {
  return <WithFormulas text={text} of={capture} marks={marksIn(text, clauses)} />;
}
