import { ExternalLink } from 'lucide-preact';
import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { canOpen, openInCopy, openSource, passageOpener } from '@/lib/documents/browser/kinds';
import type { Excerpt } from '@/lib/model/answer';
import { getPassage } from '@/lib/search/store/evidence';
import { wordsOfExcerpt } from '@/lib/search/store/stored-texts';
import { getCapture } from '@/lib/store/queries/captures';
import { findQuotation } from '@/lib/text/quotations/judge';
import { ExcerptWords } from './ExcerptWords';
import { ModelWritten } from './ModelWritten';
import { WeightLabel } from './WeightLabel';

interface Props {
  excerpt: Excerpt;
  /** The answer's quotations. The first that is from here is marked. */
  quotations?: string[];
}

async function findOriginal({ id = '', from }: Excerpt, words: string): Promise<{ exists: boolean; open?(): unknown }> {
  if (from === 'claims') return { exists: words !== '' };
  if (from === 'texts') {
    const found = await wordsOfExcerpt(id, words);
    const copy = found?.copy;
    return { exists: !!found, open: copy && (() => openInCopy(copy, found)) };
  }
  const [capture, passage] = await Promise.all([getCapture(id), getPassage(id)]);
  if (capture) return { exists: true, open: canOpen(capture) ? () => openSource(capture) : undefined };
  return { exists: !!passage, open: passage && (await passageOpener(passage)) };
}

function ExcerptDialog({ excerpt, quotations = [] }: Props): JSX.Element {
  const { id, text, label, weight, modelWritten, isImage } = excerpt;
  const [span] = quotations.flatMap((words) => findQuotation(words, text) ?? []);
  const original = useQuery(() => findOriginal(excerpt, text.slice(span?.start, span?.end)), [id, text]);
  return (
    <Dialog title={label}>
      {modelWritten && <ModelWritten />}
      <blockquote class="reading" dir="auto">
        <ExcerptWords id={id} text={text} marks={span && [span]} />
      </blockquote>
      {isImage && <p class="quiet">An image that you attached. The chat keeps no copy of it.</p>}
      {id && original?.exists === false && <p class="quiet">This has been deleted from your library.</p>}
      <div class="row small">
        <span class="grow">{weight && <WeightLabel weight={weight} />}</span>
        {original?.open && (
          <Button icon={ExternalLink} onClick={original.open}>
            Open source
          </Button>
        )}
      </div>
    </Dialog>
  );
}

export function showExcerpt(excerpt: Excerpt | undefined, quotations?: string[]): void {
  if (excerpt) openDialog(<ExcerptDialog {...{ excerpt, quotations }} />);
}
