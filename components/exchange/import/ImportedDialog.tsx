import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { offerUndo } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { withProgress } from '@/components/ui/progress';
import { tell } from '@/components/ui/Snackbar';
import { additionsOf, type ImportOutcome } from '@/lib/exchange/import-preview';
import type { ImportJob, ImportRow } from '@/lib/exchange/jobs/import-job';
import { counted } from '@/lib/text/excerpt';
import { asSentence } from './ImportRowView';
import { showTriage } from './Triage';

function titleOf({ files, added }: ImportOutcome): string {
  if (files === 0) return 'Nothing imported';
  if (added.copies) return `Imported ${additionsOf(added).slice(0, 3).join(', ')}`;
  if (files === 1 && additionsOf(added).length === 0) return 'Imported the changes';
  const isDocument = !added.captures && (added.passages || added.summaries);
  return `Imported ${(files === 1 && !isDocument && additionsOf(added)[0]) || counted(files, 'file')}`;
}

function ImportedDialog({ outcome, rows }: { outcome: ImportOutcome; rows: ImportRow[] }): JSX.Element {
  const { unrated, problems, failure, groupId } = outcome;
  const ratesNow = useRef(false);
  return (
    <Dialog
      title={titleOf(outcome)}
      {...(unrated > 0 && { submitLabel: 'Weigh them now', closeLabel: 'Later' })}
      onSubmit={() => (ratesNow.current = true)}
      onClose={() => (ratesNow.current ? showTriage() : groupId && offerUndo(titleOf(outcome), groupId))}
    >
      {failure && (
        <p class="problem">The import stopped, and the files that were finished stay. {asSentence(failure)}</p>
      )}
      {problems.size > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the keyboard
        <ul class="plain-list import-rows import-list" tabIndex={0} aria-label="Problems">
          {[...problems].map(([id, problem]) => (
            <li key={id}>
              <bdi>{rows[id]?.path}</bdi>
              <p class="problem small">{asSentence(problem)}</p>
            </li>
          ))}
        </ul>
      )}
      {unrated > 0 && (
        <p>
          {counted(unrated, 'capture is a highlight', 'captures are highlights')}, with no verdict. To say which support
          your view and which speak against it, weigh them now, or later from the panel’s menu.
        </p>
      )}
    </Dialog>
  );
}

export async function writeAndAnnounce(job: ImportJob): Promise<void> {
  const outcome = await withProgress('Importing', (report, signal) => job.write(report, signal));
  if (!outcome) return;
  const { isCancelled, files, groupId, unrated, problems, failure } = outcome;
  if (isCancelled && files === 0) tell({ text: 'The import was cancelled, and nothing was added' });
  else if (isCancelled) offerUndo(`Cancelled. ${titleOf(outcome)}`, groupId);
  else if (unrated > 0 || problems.size > 0 || failure)
    openDialog(<ImportedDialog outcome={outcome} rows={job.rows.peek()} />);
  else offerUndo(titleOf(outcome), groupId);
}
