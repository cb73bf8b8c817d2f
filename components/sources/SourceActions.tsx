import { useSignal } from '@preact/signals';
import { Lock, Merge, Pencil, Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { lookUpDoi } from '@/lib/browser/look-up-doi';
import type { Source } from '@/lib/model/source';
import { applyLookUp } from '@/lib/store/commands/edit-sources';
import { perform } from '../library/perform';
import { editPrivateNote } from '../notes/PrivateNotes';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/Dialog';
import { tell } from '../ui/Snackbar';
import { CorrectDialog } from './CorrectDialog';
import { MergeDialog } from './MergeDialog';

export function SourceActions({ source }: { source: Source }): JSX.Element {
  const isAsking = useSignal(false);

  async function lookUp(): Promise<void> {
    const doi = source.csl.DOI;
    if (!doi)
      return tell({ text: 'This source has no DOI yet.', action: { label: 'Add it', run: () => correct('DOI') } });
    if (isAsking.value) return;
    isAsking.value = true;
    const csl = await lookUpDoi(doi).finally(() => (isAsking.value = false));
    const isNews = await perform(applyLookUp(source.id, csl), 'Updated from Crossref');
    if (!isNews) tell({ text: 'Crossref has nothing to add' });
  }

  const correct = (focus?: 'DOI'): void => openDialog(<CorrectDialog source={source} focus={focus} />);

  return (
    <div class="row wrap">
      <Button icon={Pencil} onClick={() => correct()}>
        Correct
      </Button>
      <Button icon={Merge} onClick={() => openDialog(<MergeDialog source={source} />)}>
        Merge
      </Button>
      <Button icon={Search} title="Sends the DOI to Crossref" aria-busy={isAsking.value} onClick={lookUp}>
        {isAsking.value ? 'Asking Crossref…' : 'Look up by DOI'}
      </Button>
      <Button icon={Lock} onClick={() => editPrivateNote({ sourceId: source.id })}>
        Private note
      </Button>
    </div>
  );
}
