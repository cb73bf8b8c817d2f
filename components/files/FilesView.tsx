import { useSignal } from '@preact/signals';
import { FileUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '@/lib/model/count';
import { sourcesOfTheme, type ThemeSource } from '@/lib/store/queries/theme-sources';
import { ThemeSelect } from '../current/ThemeSelect';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { VirtualList } from '../ui/VirtualList';
import { askToImport, pickAndImport } from './ImportDialog';
import { ThemeSourceRow } from './ThemeSourceRow';
import './files.css';

/** The active theme's files and other sources. Files can be dropped anywhere on it. */
export function FilesView(): JSX.Element {
  const { theme } = useDesk();
  const entries = useQuery(() => sourcesOfTheme(theme.id), [theme.id]);
  const isDropping = useSignal(false);

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    isDropping.value = event.type === 'dragover';
    if (event.type === 'drop') askToImport([...event.dataTransfer.files]);
  }

  return (
    <section
      class={isDropping.value ? 'files dropping' : 'files'}
      aria-label="Files and sources"
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <header class="row">
        <span class="grow quiet truncate">{entries && `${counted(entries.length, 'source')} in ${theme.name}`}</span>
        <Button icon={FileUp} onClick={pickAndImport}>
          Import documents…
        </Button>
      </header>
      {entries?.length === 0 ? (
        <EmptyState icon={FileUp} title="Nothing in this theme yet">
          <p>
            Drop PDF, text or Markdown files here, and Ask can answer from them. Pages that you quote are listed too.
          </p>
        </EmptyState>
      ) : (
        <VirtualList data={entries ?? []}>
          {(entry: ThemeSource) => <ThemeSourceRow key={entry.source.id} entry={entry} />}
        </VirtualList>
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
