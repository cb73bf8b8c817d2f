import { useSignal } from '@preact/signals';
import { FileUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { openImport } from '@/components/exchange/import/open-import';
import { ThemeSelect } from '@/components/filing/ThemeSelect';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { carriesFiles } from '@/components/ui/pick-files';
import { VirtualList } from '@/components/ui/VirtualList';
import { sourcesOfTheme, type ThemeSource } from '@/lib/sources/store/filed-sources';
import { counted } from '@/lib/text/excerpt';
import { ThemeSourceRow } from './ThemeSourceRow';
import './files.css';

/** The active theme's files, and on request the sources that it only quotes. Files can be dropped anywhere on it. */
export function FilesView(): JSX.Element {
  const { theme } = useActiveFiling();
  const entries = useQuery(() => sourcesOfTheme(theme.id), [theme.id]);
  const isDropping = useSignal(false);
  const showsQuoted = useSignal(false);
  const files = entries?.filter(({ filed }) => filed) ?? [];
  const quotedCount = (entries?.length ?? 0) - files.length;
  const shown = showsQuoted.value ? entries : entries && files;

  // The screen as a whole takes what is dropped.
  const onDrag = (event: DragEvent): void => {
    isDropping.value = carriesFiles(event) && event.type === 'dragover';
  };

  return (
    <section
      class={isDropping.value ? 'files dropping' : 'files'}
      aria-label="Files"
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <header class="row">
        <span class="grow quiet truncate">{entries && `${counted(files.length, 'file')} in ${theme.name}`}</span>
        <Button icon={FileUp} onClick={openImport}>
          Import files…
        </Button>
      </header>
      {shown?.length === 0 ? (
        <EmptyState icon={FileUp} title="No files in this theme">
          <p>Drop PDF, text or Markdown files here, or a folder of them, and Ask can answer from them.</p>
        </EmptyState>
      ) : (
        <VirtualList data={shown ?? []}>
          {(entry: ThemeSource) => (
            <Boundary key={entry.source.id} name="This file" retryOn={entry}>
              <ThemeSourceRow entry={entry} />
            </Boundary>
          )}
        </VirtualList>
      )}
      {quotedCount > 0 && (
        <label class="files-quoted row quiet small">
          <input
            type="checkbox"
            checked={showsQuoted.value}
            onChange={() => (showsQuoted.value = !showsQuoted.value)}
          />
          Also list {counted(quotedCount, 'source')} that this theme only quotes
        </label>
      )}
    </section>
  );
}

export function FilesPage(): JSX.Element {
  return (
    <div class="column files-page">
      <header class="row">
        <h1 class="grow">Files</h1>
        <ThemeSelect label="Theme" />
      </header>
      <FilesView />
    </div>
  );
}
