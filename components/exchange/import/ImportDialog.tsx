import { FileUp, FolderUp, Plug, RotateCw } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { Button } from '@/components/ui/Button';
import { Dialog, isDialogOpen, openDialog } from '@/components/ui/Dialog';
import { carriesFiles, droppedFiles, type PlacedFile, pickFiles, withPaths } from '@/components/ui/pick-files';
import { keepsPdfs } from '@/lib/documents/pdf/browser/pdf-reader';
import { addsAnything, describeAdditions, sumOfAdditions } from '@/lib/exchange/import-preview';
import { ImportJob } from '@/lib/exchange/jobs/import-job';
import { FOLDER_LIMITS } from '@/lib/exchange/read/limits';
import type { ZoteroChoice } from '@/lib/exchange/zotero/libraries';
import { counted } from '@/lib/text/excerpt';
import { showConnectDialog } from '../zotero/ConnectDialog';
import { writeAndAnnounce } from './ImportedDialog';
import { ImportOptions } from './ImportOptions';
import { ImportRowView } from './ImportRowView';
import { ZoteroPdfs } from './ZoteroPdfs';
import './import.css';

/** A folder of thousands is summed up, and its first files and all its problems are listed, those last. */
const ROWS_SHOWN = 500;

function Pickers({ job, verb }: { job: ImportJob; verb: 'Choose' | 'Add' }): JSX.Element {
  const look = verb === 'Add' ? 'ghost' : undefined;
  async function pick(options: Parameters<typeof pickFiles>[0]): Promise<void> {
    const files = await pickFiles(options);
    if (files.length > 0) await job.add(withPaths(files));
  }
  return (
    <div class="row wrap import-pickers">
      <Button look={look} icon={FileUp} onClick={() => pick({ multiple: true })}>
        {verb} files…
      </Button>
      <Button look={look} icon={FolderUp} onClick={() => pick({ webkitdirectory: true })}>
        {verb} a folder…
      </Button>
    </div>
  );
}

function Total({ job }: { job: ImportJob }): JSX.Element | null {
  const { length } = job.rows.value;
  if (job.isBusy.value) {
    const done = job.progress.value;
    return done < 1 ? (
      <progress aria-label="Reading" value={done} />
    ) : (
      <progress aria-label="Comparing with your library" />
    );
  }
  if (length < 2) return null;
  const previews = [...job.previews.value.values()];
  const unread = length - previews.filter(({ problem }) => !problem).length;
  return (
    <p>
      <strong>{describeAdditions(sumOfAdditions(previews.map(({ added }) => added)))}.</strong>
      {unread > 0 && ` ${counted(unread, 'file is', 'files are')} left out.`}
    </p>
  );
}

/** Zotero's storage folder holds a few files for each of its attachments, and only the wanted ones count. */
const STORAGE_LIMITS = { ...FOLDER_LIMITS, limit: 20 * FOLDER_LIMITS.limit };

interface Props {
  files?: PlacedFile[];
  zotero?: ZoteroChoice;
}

function ImportDialog({ files, zotero }: Props): JSX.Element {
  // The pad can change the active session while the dialog is open, and the preview would then be of another.
  const filing = useRef(useActiveFiling()).current;
  const job = useMemo(() => new ImportJob({ sessionId: filing.session.id, themeId: filing.theme.id }), []);
  const isAccepted = useRef(false);
  useLayoutEffect(() => {
    if (files) void job.add(files);
    if (zotero) void job.addZotero(zotero);
    void keepsPdfs.get().then((keepsCopies) => (keepsCopies ? undefined : job.choose({ keepsCopies })));
    function onDrop(event: DragEvent): void {
      // A cancelled dialog lingers for a frame, and a drop then starts another import.
      if (!carriesFiles(event) || !isDialogOpen()) return;
      event.preventDefault();
      void droppedFiles(event.dataTransfer, zotero ? STORAGE_LIMITS : FOLDER_LIMITS).then((dropped) =>
        zotero ? job.addZoteroFiles(dropped) : job.add(dropped),
      );
    }
    document.addEventListener('drop', onDrop);
    return () => {
      document.removeEventListener('drop', onDrop);
      if (!isAccepted.current) job.close();
    };
  }, []);

  const [rows, previews] = [job.rows.value, job.previews.value];
  const isLeftOut = ({ id, state }: (typeof rows)[number]): boolean =>
    typeof state.peek() === 'object' || !!previews.get(id)?.problem;
  const shown = [...rows.filter((row) => row.id < ROWS_SHOWN && !isLeftOut(row)), ...rows.filter(isLeftOut)];
  return (
    <Dialog
      title={zotero ? 'Import from Zotero' : rows.length > 1 ? `Import ${counted(rows.length, 'file')}` : 'Import'}
      submitLabel="Import"
      submitDisabled={job.isBusy.value || ![...previews.values()].some(({ added }) => addsAnything(added))}
      onSubmit={() => (isAccepted.current = true)}
      // The next dialog opens once this one is gone.
      onClose={() => isAccepted.current && queueMicrotask(() => void writeAndAnnounce(job))}
    >
      <div class="stack import-total" aria-live="polite">
        <Total job={job} />
        {job.problem.value && <p class="problem">{job.problem}</p>}
      </div>
      {rows.length === 0 ? (
        <div class="stack import-drop">
          <p>Drop files or a folder here</p>
          <Pickers job={job} verb="Choose" />
          <p class="quiet small">
            PDF, text and Markdown. Highlights from Hypothesis, Readwise or a spreadsheet. BibTeX, RIS and CSL-JSON.
            ARGUS sessions.
          </p>
          <Button look="ghost" icon={Plug} onClick={connectZotero}>
            Connect Zotero…
          </Button>
        </div>
      ) : (
        <>
          {zotero && <ZoteroPdfs job={job} />}
          <ul
            class={rows.length > 1 ? 'plain-list import-rows import-list' : 'plain-list import-rows'}
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the keyboard
            tabIndex={0}
            aria-label="Files"
          >
            {shown.map((row) => (
              <ImportRowView
                key={row.id}
                job={job}
                row={row}
                preview={previews.get(row.id)}
                isAlone={rows.length === 1}
              />
            ))}
            {rows.length > shown.length && (
              <li class="quiet">and {counted(rows.length - shown.length, 'more file')}</li>
            )}
          </ul>
          {zotero && rows[0] && isLeftOut(rows[0]) && (
            <div class="row">
              <Button icon={RotateCw} onClick={connectZotero}>
                Try again
              </Button>
            </div>
          )}
          {!zotero && <Pickers job={job} verb="Add" />}
          <ImportOptions job={job} filing={filing} />
        </>
      )}
    </Dialog>
  );
}

export function openImportDialog(brought: Props): void {
  openDialog(<ImportDialog {...brought} />);
}

export function connectZotero(): void {
  showConnectDialog((zotero) => openImportDialog({ zotero }));
}
