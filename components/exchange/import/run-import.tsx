import type { JSX } from 'preact';
import { offerUndo } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { withProgress } from '@/components/ui/progress';
import { type ImportedDocument, type ImportOrder, importFiles } from '@/lib/exchange/jobs/import-files';
import { newId } from '@/lib/model/ids';
import { counted } from '@/lib/text/excerpt';
import './import.css';

const hasAdded = ({ passages, isSummarised }: ImportedDocument): boolean => passages > 0 || isSummarised;

function describe(imported: ImportedDocument): string {
  const { passages, isSummarised, unreadPages, problem } = imported;
  if (!hasAdded(imported)) return problem ? '' : 'This theme has it already.';
  const added = [passages > 0 && counted(passages, 'passage'), isSummarised && 'a summary'].filter(Boolean);
  const unread = unreadPages > 0 ? ` ${counted(unreadPages, 'page')} had no extractable text.` : '';
  return `Added ${added.join(' and ')}.${unread}`;
}

function Results({ title, results }: { title: string; results: ImportedDocument[] }): JSX.Element {
  return (
    <Dialog title={title}>
      <ul class="plain-list stack import-list">
        {results.map((imported) => (
          <li key={imported}>
            <h3 dir="auto">{imported.name}</h3>
            <p class="quiet">{describe(imported)}</p>
            <p class="problem">{imported.problem}</p>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export async function runImport(files: File[], themeId: string, as: ImportOrder['as']): Promise<void> {
  const order = { themeId, as, groupId: newId('step') };
  let wasCancelled = false;
  const results = await withProgress(`Importing ${counted(files.length, 'file')}`, (onProgress, signal) =>
    importFiles(files, order, { onProgress, signal }).finally(() => (wasCancelled = signal.aborted)),
  );
  const added = results?.filter(hasAdded).length ?? 0;
  const title = added > 0 ? `Imported ${counted(added, 'file')}` : 'Nothing imported';
  offerUndo(wasCancelled ? `Cancelled. ${title}` : title, added > 0 ? order.groupId : undefined);
  const needsWords = (imported: ImportedDocument): boolean =>
    !hasAdded(imported) || !!imported.problem || imported.unreadPages > 0;
  if (!wasCancelled && results?.some(needsWords)) openDialog(<Results title={title} results={results} />);
}
