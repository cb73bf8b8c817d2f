import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Dialog } from '@/components/ui/Dialog';
import { tell } from '@/components/ui/Snackbar';
import { passageOpener } from '@/lib/documents/browser/kinds';
import { pagesOf } from '@/lib/documents/kinds';
import { locatorFields } from '@/lib/model/locator-fields';
import type { Passage } from '@/lib/model/passage';
import { titleOf } from '@/lib/sources/citation';
import { passagesOf, type ThemeSource } from '@/lib/sources/store/filed-sources';

const PAGE = 30;

async function openPage(passage: Passage): Promise<void> {
  const open = await passageOpener(passage);
  if (open) open();
  else tell({ text: 'No copy of this PDF is kept. Import it again to open its pages.' });
}

/** What a theme has of a file or a conversation: its summary, then its passages in order. */
export function FileDialog({ entry, filedSourceId }: { entry: ThemeSource; filedSourceId: string }): JSX.Element {
  const { source, summary, passageCount } = entry;
  const limit = useSignal(PAGE);
  const kind = source.kind === 'conversation' ? 'turn' : 'chunk';
  const passages = useQuery(() => passagesOf(filedSourceId, kind, { limit: limit.value }), [limit.value]) ?? [];
  return (
    <Dialog wide title={titleOf(source)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <div class="stack file-passages" tabIndex={0}>
        {[...(summary ? [summary] : []), ...passages].map((passage) => (
          <article key={passage.id} class="field">
            <p class="quiet small row">
              {passage.kind === 'summary' && 'Summary'}
              {passage.modelWritten && <ModelWritten />}
              {locatorFields(passage.locator).page && (
                <Button look="link" onClick={() => openPage(passage)}>
                  {pagesOf(passage) || 'Open its page'}
                </Button>
              )}
            </p>
            <p class={passage.modelWritten ? 'file-summary' : 'reading'} dir="auto">
              <WithFormulas text={passage.text} />
            </p>
          </article>
        ))}
        {passages.length === limit.value && passageCount > limit.value && (
          <Button onClick={() => (limit.value += PAGE)}>Show more</Button>
        )}
      </div>
    </Dialog>
  );
}
