import { useSignal } from '@preact/signals';
import { Lock, Merge, Pencil, Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { editPrivateNote } from '@/components/capture/notes/PrivateNotes';
import type { Source } from '@/lib/model/source';
import { lookUpDoi } from '@/lib/sources/browser/look-up-doi';
import { applyLookUp } from '@/lib/sources/store/edit-sources';
import { perform } from '../library/perform';
import { type Action, useOffer } from '../ui/actions';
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

  const actions: Action[] = [
    { label: 'Correct', icon: Pencil, run: () => correct() },
    { label: 'Merge', icon: Merge, run: () => openDialog(<MergeDialog source={source} />) },
    {
      label: isAsking.value ? 'Asking Crossref…' : 'Look up by DOI',
      about: 'Sends the DOI to Crossref',
      icon: Search,
      run: lookUp,
    },
    { label: 'Private note', icon: Lock, run: () => editPrivateNote({ sourceId: source.id }) },
  ];
  useOffer('This source', actions);

  return (
    <div class="row wrap">
      {actions.map(({ label, about, icon, run }, index) => (
        <Button key={index} icon={icon} title={about} aria-busy={run === lookUp && isAsking.value} onClick={run}>
          {label}
        </Button>
      ))}
    </div>
  );
}
