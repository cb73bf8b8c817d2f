import { useSignal } from '@preact/signals';
import { AppWindow, Crop, Download, FolderOpen, PanelLeft, Printer, RotateCw, Search, Settings } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { openSettings } from '@/components/library/SettingsLink';
import { IconButton } from '@/components/ui/Button';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { sendMessage } from '@/lib/browser/messages';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { downloadReading, printReading } from './file-actions';
import { openEmptyReader } from './open-reader';
import { PageControls, ZoomControls } from './PageControls';
import type { OpenDocument } from './reader-state';

interface Props {
  reading: OpenDocument;
  viewer: Viewer;
  /** Nothing where the PDF has no outline. */
  showsOutline?: boolean;
  onOutline(): void;
  onFind(): void;
}

export function ReaderToolbar({ reading, viewer, showsOutline, onOutline, onFind }: Props): JSX.Element {
  const { arrival, file, metadata } = reading;
  const title = useSignal('');
  useEffect(() => void metadata.then((known) => (title.value = known.title)), [metadata]);
  return (
    <header class="reader-toolbar">
      <div class="reader-group reader-name">
        <IconButton
          icon={PanelLeft}
          label={showsOutline === undefined ? 'This PDF has no outline' : 'Outline'}
          disabled={showsOutline === undefined}
          aria-pressed={showsOutline}
          onClick={onOutline}
        />
        <h1 class="truncate roomy" dir="auto" title={`${title}\n${file.url || file.name}`}>
          {title}
        </h1>
        {arrival.kept && (
          <span class="kept-badge small roomy" title={`Kept by ARGUS from ${file.url || file.name}`}>
            Kept copy
          </span>
        )}
      </div>
      <div class="row">
        <PageControls viewer={viewer} />
        <ZoomControls viewer={viewer} />
      </div>
      <div class="reader-group reader-actions">
        <IconButton icon={Search} label="Find" onClick={onFind} />
        <IconButton icon={Crop} label="Capture region" onClick={() => sendMessage('captureRegionHere')} />
        {arrival.showInBrowser && (
          <IconButton icon={AppWindow} label="Open in the browser’s viewer" onClick={arrival.showInBrowser} />
        )}
        <Menu label="More">
          <MenuItem icon={Download} onSelect={() => downloadReading(reading)}>
            Download
          </MenuItem>
          <MenuItem icon={Printer} onSelect={() => printReading(reading)}>
            Print…
          </MenuItem>
          <MenuItem icon={RotateCw} onSelect={() => (viewer.pages.pagesRotation += 90)}>
            Rotate
          </MenuItem>
          <hr />
          <MenuItem icon={FolderOpen} onSelect={openEmptyReader}>
            Open another PDF…
          </MenuItem>
          <MenuItem icon={Settings} onSelect={() => openSettings('pdfs')}>
            Settings
          </MenuItem>
        </Menu>
      </div>
    </header>
  );
}
