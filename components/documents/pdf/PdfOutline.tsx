import { useSignal } from '@preact/signals';
import { ChevronDown, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { IconButton } from '@/components/ui/Button';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';

export interface OutlineEntry {
  title: string;
  dest: string | unknown[] | null;
  items: OutlineEntry[];
}

interface Props {
  viewer: Viewer;
  entries: OutlineEntry[];
}

function Entry({
  viewer,
  entry: { title, dest, items },
  isAlone,
}: {
  viewer: Viewer;
  entry: OutlineEntry;
  isAlone: boolean;
}): JSX.Element {
  const isOpen = useSignal(isAlone);
  const toggle = (): boolean => (isOpen.value = !isOpen.value);
  return (
    <li>
      <div class="outline-row">
        {items.length > 0 && (
          <IconButton
            icon={isOpen.value ? ChevronDown : ChevronRight}
            label={`Parts of ${title}`}
            aria-expanded={isOpen.value}
            onClick={toggle}
          />
        )}
        <button
          type="button"
          class="row-button outline-title"
          dir="auto"
          onClick={() => (dest ? viewer.links.goToDestination(dest) : toggle())}
        >
          {title}
        </button>
      </div>
      {isOpen.value && items.length > 0 && <Entries viewer={viewer} entries={items} />}
    </li>
  );
}

function Entries({ viewer, entries }: Props): JSX.Element {
  return (
    <ul class="plain-list">
      {entries.map((entry) => (
        <Entry key={entry} viewer={viewer} entry={entry} isAlone={entries.length === 1} />
      ))}
    </ul>
  );
}

export function PdfOutline(props: Props): JSX.Element {
  return (
    <nav class="reader-outline" aria-label="Outline">
      <Entries {...props} />
    </nav>
  );
}
