import { signal, useSignal } from '@preact/signals';
import { CircleAlert, Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { openWorkspace } from '@/components/library/open-workspace';
import { undoStep } from '@/components/library/perform';
import { Button } from '@/components/ui/Button';
import { closeDialog, Dialog } from '@/components/ui/Dialog';
import { download } from '@/components/ui/download';
import { tell } from '@/components/ui/Snackbar';
import { notesToComments } from '@/lib/argument/store/comments';
import type { Export } from '@/lib/exchange/jobs/export.worker';
import { makeExport, noteExported } from '@/lib/exchange/jobs/make-export';
import { FORMATS, type FormatName, formatNamed } from '@/lib/exchange/write/formats';
import { groupBy } from '@/lib/model/group-by';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import { PagePreviewView } from './PagePreviewView';
import { useParts } from './use-parts';
import './export.css';

/** The dialog opens on the format that was used last. Private notes have to be ticked each time. */
export const formatName = signal<FormatName>('docx');

const FORMAT_GROUPS = groupBy(Object.entries(FORMATS), ([, { group }]) => group);

function summaryOf({ outline, captures, sources, images, tokens, file, extension }: Export): string {
  const zip = formatName.value === 'latex' ? 'in a zip for Overleaf' : 'in a zip for Obsidian';
  const parts = [
    outline && counted(outline.claims, 'claim'),
    counted(captures, 'capture'),
    counted(sources, 'source'),
    [images > 0 && counted(images, 'image'), extension === 'zip' && zip].filter(Boolean).join(', '),
    `${Math.ceil(file.size / 1000).toLocaleString('en')} kB`,
    formatName.value === 'json' && `about ${counted(tokens, 'token')}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function save(made: Export, name: string): void {
  download(name, made.extension, made.file);
  void noteExported(made);
}

async function copy(made: Export): Promise<void> {
  await navigator.clipboard.writeText((await made.text?.text()) ?? '');
  tell({ text: 'Copied to the clipboard' });
  await noteExported(made);
}

function lookOverSources(): Promise<unknown> {
  closeDialog();
  return openWorkspace('sources/needs-a-look');
}

export function ExportDialog({ firstPart }: { firstPart?: string }): JSX.Element {
  const { session } = useActiveFiling();
  const parts = useParts();
  const partId = useSignal(firstPart);
  const withNotes = useSignal(false);
  const withoutEarlierKeys = useSignal(false);
  const withoutUnfiled = useSignal(false);
  // It stays while the next is made, so that no control goes from under the pointer.
  const last = useSignal<Export | undefined>(undefined);
  const moved = useSignal<{ count: number; groupId?: string } | undefined>(undefined);
  const made = useSignal<Export | undefined>(undefined);
  const problem = useSignal('');
  const part = parts.find(({ id }) => id === partId.value) ?? parts[0];
  const { purpose, takesNotes, group, isBinary } = formatNamed(formatName.value);

  useLayoutEffect(() => {
    const outdated = new AbortController();
    const choices = {
      formatName: formatName.value,
      withNotes: withNotes.value,
      withoutEarlierKeys: withoutEarlierKeys.value,
      withoutUnfiled: withoutUnfiled.value,
    };
    [made.value, problem.value] = [undefined, ''];
    part
      .find()
      .then((found) => makeExport({ part: found, ...choices }, outdated.signal))
      .then((result) => outdated.signal.aborted || ([made.value, last.value] = [result, result]))
      .catch((error) => outdated.signal.aborted || (problem.value = messageOf(error)));
    return () => outdated.abort();
  }, [part.id, formatName.value, withNotes.value, withoutEarlierKeys.value, withoutUnfiled.value, moved.value]);

  const result = made.value;
  const { earlierKeys = 0, notedIds = [], outline } = last.value ?? {};
  const isOutline = group === 'Manuscript';

  async function turnNotesIntoComments(): Promise<void> {
    const { groupId } = await commitInBatches(inBatches(notedIds, notesToComments), {
      label: notesToComments(notedIds).label,
      allOrNothing: true,
    });
    moved.value = { count: notedIds.length, groupId };
  }

  async function undoComments(): Promise<void> {
    await undoStep(moved.value?.groupId);
    moved.value = undefined;
  }

  return (
    <Dialog
      title="Export"
      wide
      submitLabel="Download"
      submitDisabled={!result}
      onSubmit={() => result && save(result, `${session.name} ${part.name}`)}
    >
      <div class="export-choices">
        <label class="field">
          What
          <select
            value={part.id}
            onChange={(event) => ([partId.value, moved.value] = [event.currentTarget.value, undefined])}
          >
            {parts.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          Format
          <select
            value={formatName.value}
            onChange={(event) => (formatName.value = event.currentTarget.value as FormatName)}
          >
            {[...FORMAT_GROUPS].map(([title, formats]) => (
              <optgroup key={title} label={title}>
                {formats.map(([name, { label }]) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
      </div>
      <p class="quiet">{purpose}</p>
      {isOutline && !!outline?.unfiled && (outline.claims > 0 || withoutUnfiled.value) && (
        <label class="row">
          <input
            type="checkbox"
            checked={!withoutUnfiled.value}
            onChange={() => (withoutUnfiled.value = !withoutUnfiled.value)}
          />
          Include unfiled captures ({outline.unfiled.toLocaleString('en')})
        </label>
      )}
      {takesNotes ? (
        <label class="row">
          <input type="checkbox" checked={withNotes.value} onChange={() => (withNotes.value = !withNotes.value)} />
          Include my private notes
        </label>
      ) : (
        <p class="quiet">Private notes never go out in this format.</p>
      )}
      {isOutline && !withNotes.value && (moved.value || notedIds.length > 0) && (
        <p class="row wrap export-notes">
          <span class="quiet" aria-live="polite">
            {moved.value
              ? `${counted(moved.value.count, 'note is now a comment', 'notes are now comments')}.`
              : `Your notes on ${counted(notedIds.length, 'capture')} are left out. Comments always go out.`}
          </span>
          {/* Until the export is made, these are the notes of the part that was chosen before. */}
          <Button
            look="link"
            once
            disabled={!result && !moved.value}
            onClick={moved.value ? undoComments : turnNotesIntoComments}
          >
            {moved.value ? 'Undo' : 'Turn them into comments'}
          </Button>
        </p>
      )}
      {earlierKeys > 0 && (
        <label class="row">
          <input
            type="checkbox"
            checked={!withoutEarlierKeys.value}
            onChange={() => (withoutEarlierKeys.value = !withoutEarlierKeys.value)}
          />
          Repeat entries under {counted(earlierKeys, 'earlier cite key')}, for drafts that still use them
        </label>
      )}
      {typeof result?.preview === 'object' ? (
        <PagePreviewView page={result.preview} />
      ) : (
        <textarea
          class="export-preview"
          aria-label="Preview"
          readOnly
          onCopy={() => result && noteExported(result)}
          value={result?.preview ?? ''}
          placeholder={result ? 'Nothing here has a source to cite yet.' : 'Preparing…'}
        />
      )}
      {result?.doubts && (
        <p class="row wrap export-doubts">
          <CircleAlert aria-hidden />
          <span class="grow">
            Of {counted(result.sources, 'source')}: {result.doubts}.
          </span>
          <Button look="link" onClick={lookOverSources}>
            Look them over
          </Button>
        </p>
      )}
      <div class="row">
        <span class={problem.value ? 'grow problem' : 'grow quiet small'} role="status">
          {problem.value || (result && summaryOf(result))}
        </span>
        {!isBinary && (
          <Button icon={Copy} disabled={!result} onClick={() => result && copy(result)}>
            Copy
          </Button>
        )}
      </div>
    </Dialog>
  );
}
