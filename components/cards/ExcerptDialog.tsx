import { ExternalLink } from 'lucide-preact';
import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { canOpen, openSource, passageOpener } from '@/lib/documents/browser/kinds';
import type { Excerpt } from '@/lib/model/answer';
import { getPassage } from '@/lib/search/store/evidence';
import { getCapture } from '@/lib/store/queries/captures';
import { findQuotation } from '@/lib/text/quotations/judge';
import { ExcerptWords } from './ExcerptWords';
import { ModelWritten } from './ModelWritten';
import { WeightLabel } from './WeightLabel';

interface Props {
  excerpt: Excerpt;
  /** The answer's quotations. The first that is from here is marked. */
  quotations?: string[];
  /** Shows again the dialog that this one replaced. */
  goBack?(): void;
}

async function findOriginal(id = ''): Promise<{ exists: boolean; open?(): unknown }> {
  const [capture, passage] = await Promise.all([getCapture(id), getPassage(id)]);
  if (capture) return { exists: true, open: canOpen(capture) ? () => openSource(capture) : undefined };
  return { exists: !!passage, open: passage && (await passageOpener(passage)) };
}

function ExcerptDialog({
  excerpt: { id, text, label, weight, modelWritten, isImage },
  quotations = [],
  goBack,
}: Props): JSX.Element {
  const original = useQuery(() => findOriginal(id), [id]);
  const [span] = quotations.flatMap((words) => findQuotation(words, text) ?? []);
  return (
    <Dialog title={label} closeLabel={goBack && 'Back'} onClose={goBack && (() => queueMicrotask(goBack))}>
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

export function showExcerpt(excerpt: Excerpt | undefined, quotations?: string[], goBack?: () => void): void {
  if (excerpt) openDialog(<ExcerptDialog {...{ excerpt, quotations, goBack }} />);
}
