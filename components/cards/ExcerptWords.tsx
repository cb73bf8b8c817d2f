import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { WithMarks } from '@/components/ui/WithMarks';
import { getCapture } from '@/lib/store/queries/captures';
import type { Span } from '@/lib/text/fold';
import { WithFormulas } from './WithFormulas';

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
