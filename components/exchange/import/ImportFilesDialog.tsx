import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { pickFiles } from '@/components/ui/pick-files';
import { modelSettings } from '@/lib/ai/store/model-account';
import type { ImportOrder } from '@/lib/exchange/jobs/import-files';
import { FILE_ENDINGS, kindOf } from '@/lib/exchange/jobs/read-document';
import { recipientOf } from '@/lib/model/model-account';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import { runImport } from './run-import';
import './import.css';

const WAYS: [as: ImportOrder['as'], label: string, hint: string][] = [
  ['chunks', 'Chunks', 'The file’s own words, to search and cite'],
  ['summary', 'Summary', 'Written by a model, and never quoted'],
  ['both', 'Both', ''],
];

function problemOf(file: File): string | undefined {
  try {
    kindOf(file);
  } catch (error) {
    return messageOf(error);
  }
}

function ImportDialog({ files }: { files: File[] }): JSX.Element {
  const { theme, themes } = useActiveFiling();
  const models = useQuery(modelSettings, []);
  const as = useSignal<ImportOrder['as']>('chunks');
  const chosen = useSignal<string | undefined>(undefined);
  const usable = files.filter((file) => !problemOf(file));
  // Closing this dialog clears the place where dialogs show, so the progress must wait for that.
  const start = (): void => {
    const themeId = chosen.value;
    if (themeId) queueMicrotask(() => void runImport(usable, themeId, as.value));
  };
  return (
    <Dialog
      title={`Import ${counted(files.length, 'file')}`}
      submitLabel="Import"
      submitDisabled={usable.length === 0}
      onSubmit={(form) => (chosen.value = String(form.get('theme')))}
      onClose={start}
    >
      <ul class="plain-list field import-list">
        {files.map((file) => (
          <li key={file}>
            <bdi>{file.name}</bdi>
            <p class="problem small">{problemOf(file)}</p>
          </li>
        ))}
      </ul>
      <label class="field">
        Into the theme
        <select name="theme" value={theme.id}>
          <NamedOptions rows={themes} />
        </select>
      </label>
      <fieldset class="field" aria-label="Import as">
        {WAYS.map(([way, label, hint]) => (
          <label key={way} class="row import-way">
            <input
              type="radio"
              name="as"
              checked={as.value === way}
              disabled={way !== 'chunks' && !models}
              onChange={() => (as.value = way)}
            />
            {label} <span class="quiet small">{hint}</span>
          </label>
        ))}
      </fieldset>
      <p class="quiet small">
        {models && as.value !== 'chunks'
          ? `The whole text of each file is sent to ${recipientOf(models)}.`
          : `The text is extracted on this computer.${models ? '' : ' For a summary, add a model in Settings.'}`}
      </p>
    </Dialog>
  );
}

export function askToImport(files: File[]): void {
  if (files.length > 0) openDialog(<ImportDialog files={files} />);
}

export async function pickAndImport(): Promise<void> {
  askToImport(await pickFiles({ accept: FILE_ENDINGS.join(), multiple: true }));
}
