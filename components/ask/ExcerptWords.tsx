import type { JSX } from 'preact';
import type { Span } from '@/lib/search/words';
import { getCapture } from '@/lib/store/queries/captures';
import { useQuery } from '../library/use-query';
import { WithFormulas } from '../ui/WithFormulas';
import { WithMarks } from '../ui/WithMarks';

interface Props {
  id?: string;
  text: string;
  marks?: Span[];
}

/** An excerpt has no anchor, so its capture is asked which dollar signs are the page's own. */
export function ExcerptWords({ id = '', text, marks = [] }: Props): JSX.Element {
  const hasDollars = text.includes('$');
  const read = useQuery(async () => hasDollars && { capture: await getCapture(id) }, [id, hasDollars]);
  return read ? <WithFormulas {...{ text, marks }} of={read.capture} /> : <WithMarks {...{ text, marks }} />;
}
