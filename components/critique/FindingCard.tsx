import { Quote, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { showFullText } from '@/components/argument/graph/CaptureDialog';
import { useQuery } from '@/components/library/use-query';
import { Button, IconButton } from '@/components/ui/Button';
import { tell } from '@/components/ui/Snackbar';
import { sendMessage } from '@/lib/browser/messages';
import type { Tab } from '@/lib/browser/tabs';
import { dismissFinding } from '@/lib/critique/store/critiques';
import { quoteIn, seekInTab } from '@/lib/documents/browser/read-tab';
import { type Finding, findingTitle } from '@/lib/model/critique/critique';
import { pageKey } from '@/lib/model/page-key';
import { getCapture } from '@/lib/store/queries/captures';
import { FindingLabel } from './FindingTip';
import { saveWithNote } from './saving';

export function FindingCard({ finding, tab }: { finding: Finding; tab: Tab }): JSX.Element {
  const { id, category, words, note, turnId, evidenceId, wasCheckedOnWeb } = finding;
  const evidence = useQuery(async () => (evidenceId && (await getCapture(evidenceId))) || null, [evidenceId]);

  async function setDismissed(isDismissed: boolean): Promise<void> {
    await dismissFinding(pageKey(tab.url), id, isDismissed);
    await sendMessage('critiqueChanged', tab.id);
    if (isDismissed) tell({ text: 'Finding dismissed', action: { label: 'Undo', run: () => setDismissed(false) } });
  }

  async function save(): Promise<void> {
    const quote = await quoteIn(tab, words, turnId);
    if (!wasCheckedOnWeb) return saveWithNote(quote, `${findingTitle(finding)}, says a model: ${note}`);
    await saveWithNote(
      quote,
      '',
      'Saved without the model’s note: Google does not allow its search results to be kept.',
    );
  }

  return (
    <article class="finding" data-category={category} aria-label={findingTitle(finding)}>
      <header class="row">
        <FindingLabel finding={finding} />
        <IconButton icon={Quote} label="Save as a capture" once onClick={save} />
        <IconButton icon={X} label="Dismiss" once onClick={() => setDismissed(true)} />
      </header>
      <button
        type="button"
        class="finding-words reading"
        dir="auto"
        title="Show on the page"
        onClick={() => seekInTab(tab, finding)}
      >
        {words}
      </button>
      <p dir="auto">{note}</p>
      {evidence && (
        <Button look="link" onClick={() => showFullText(evidence.id)}>
          Show the quote that you saved
        </Button>
      )}
      {evidenceId && evidence === null && <p class="quiet small">That quote has since been deleted.</p>}
    </article>
  );
}
