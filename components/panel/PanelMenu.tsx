import {
  ClipboardPaste,
  Download,
  FileJson,
  Keyboard,
  ListChecks,
  Plug,
  Redo2,
  Search,
  Settings,
  Undo2,
  Upload,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { nextSteps } from '@/lib/store/history';
import { findCaptures } from '@/lib/store/queries/captures';
import { exportJson, openExport } from '../export/open-export';
import { SiteSwitchItem } from '../highlights/SiteSwitch';
import { pickImport } from '../import/open-import';
import { openTriage } from '../import/open-triage';
import { useDesk } from '../library/desk';
import { redoStep, undoStep } from '../library/perform';
import { useQuery } from '../library/use-query';
import { PairingDialog } from '../library-board/PairingDialog';
import { openPalette, openShortcuts } from '../palette/open-palette';
import { openDialog } from '../ui/Dialog';
import { Menu, MenuItem } from '../ui/Menu';
import { askForPastedQuote } from './PasteDialog';

function HistoryItems(): JSX.Element {
  const { undo, redo } = useQuery(nextSteps, []) ?? {};
  return (
    <>
      <MenuItem icon={Undo2} disabled={!undo} onSelect={undoStep}>
        {undo ? `Undo: ${undo}` : 'Undo'}
      </MenuItem>
      <MenuItem icon={Redo2} disabled={!redo} onSelect={redoStep}>
        {redo ? `Redo: ${redo}` : 'Redo'}
      </MenuItem>
    </>
  );
}

function TriageItem(): JSX.Element | null {
  const { id } = useDesk().session;
  const unrated = useQuery(() => findCaptures(id, { weights: ['neutral'] }, 1), [id]);
  if (!unrated?.length) return null;
  return (
    <MenuItem icon={ListChecks} onSelect={openTriage}>
      Rate unrated captures…
    </MenuItem>
  );
}

export function PanelMenu(): JSX.Element {
  const { session } = useDesk();
  return (
    <Menu label="Menu">
      <MenuItem icon={ClipboardPaste} onSelect={askForPastedQuote}>
        Paste a quote…
      </MenuItem>
      <MenuItem icon={Upload} onSelect={pickImport}>
        Import…
      </MenuItem>
      <MenuItem icon={Download} onSelect={openExport}>
        Export…
      </MenuItem>
      <MenuItem icon={FileJson} onSelect={() => exportJson(session)}>
        Export JSON
      </MenuItem>
      <TriageItem />
      <hr />
      <HistoryItems />
      <hr />
      <SiteSwitchItem />
      <MenuItem icon={Plug} onSelect={() => openDialog(<PairingDialog />)}>
        Connect PromptBoard…
      </MenuItem>
      <MenuItem icon={Search} onSelect={openPalette}>
        Find or do…
      </MenuItem>
      <MenuItem icon={Keyboard} onSelect={openShortcuts}>
        Shortcuts
      </MenuItem>
      <MenuItem icon={Settings} onSelect={() => browser.runtime.openOptionsPage()}>
        Settings
      </MenuItem>
    </Menu>
  );
}
