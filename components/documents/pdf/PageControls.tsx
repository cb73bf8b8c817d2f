import { ChevronDown, ChevronUp, Minus, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button, IconButton } from '@/components/ui/Button';
import { Menu, MenuItem } from '@/components/ui/Menu';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { useViewerEvent } from './use-viewer-event';

const ZOOMS = [
  ['auto', 'Automatic'],
  ['page-width', 'Fit width'],
  ['page-fit', 'Fit page'],
  ...[50, 100, 150, 200, 400].map((percent) => [String(percent / 100), `${percent}%`] as const),
] as const;

export function PageControls({ viewer }: { viewer: Viewer }): JSX.Element {
  useViewerEvent(viewer, 'pagechanging', 'pagesinit', 'pagelabels');
  const { pages, links } = viewer;
  const { currentPageNumber: page, pagesCount } = pages;
  const shown = pages.currentPageLabel || String(page);
  return (
    <div class="reader-group">
      <IconButton
        icon={ChevronUp}
        label="Previous page"
        class="roomy"
        disabled={page <= 1}
        onClick={() => pages.previousPage()}
      />
      <IconButton
        icon={ChevronDown}
        label="Next page"
        class="roomy"
        disabled={page >= pagesCount}
        onClick={() => pages.nextPage()}
      />
      <input
        class="page-field"
        aria-label="Page"
        key={shown}
        defaultValue={shown}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBlur={({ currentTarget }) => (currentTarget.value = shown)}
        onKeyDown={({ key, currentTarget }) => {
          if (key !== 'Enter') return;
          links.goToPage(currentTarget.value.trim());
          pages.container.focus();
        }}
      />
      <span class="quiet page-count">{shown === String(page) ? `of ${pagesCount}` : `(${page} of ${pagesCount})`}</span>
    </div>
  );
}

export function ZoomControls({ viewer }: { viewer: Viewer }): JSX.Element {
  useViewerEvent(viewer, 'scalechanging');
  const { pages } = viewer;
  return (
    <div class="reader-group">
      <IconButton icon={Minus} label="Zoom out" class="roomy" onClick={() => pages.decreaseScale()} />
      <Menu
        label="Zoom"
        trigger={(props) => (
          <Button look="ghost" class="zoom" title="Zoom" {...props}>
            {Math.round(pages.currentScale * 100)}%
          </Button>
        )}
      >
        {ZOOMS.map(([value, label]) => (
          <MenuItem
            key={value}
            checked={pages.currentScaleValue === value}
            onSelect={() => (pages.currentScaleValue = value)}
          >
            {label}
          </MenuItem>
        ))}
      </Menu>
      <IconButton icon={Plus} label="Zoom in" class="roomy" onClick={() => pages.increaseScale()} />
    </div>
  );
}
