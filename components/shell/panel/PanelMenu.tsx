import {
  CircleHelp,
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
import { SiteSwitchItem } from '@/components/capture/highlights/SiteSwitch';
import { CopySwitchItem } from '@/components/documents/copies/CopySwitch';
import { exportJson, openExport } from '@/components/exchange/export/open-export';
import { openImport, openTriage } from '@/components/exchange/import/open-import';
import { useActiveFiling } from '@/components/library/active-filing';
import { openHelp } from '@/components/library/HelpLink';
import { redoStep, undoStep } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { openDialog } from '@/components/ui/Dialog';
import { lazyView } from '@/components/ui/lazy-view';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { nextSteps } from '@/lib/store/history';
import { findCaptures } from '@/lib/store/queries/captures';
import { openPalette, openShortcuts } from '../palette/open-palette';

const PairingDialog = lazyView(
  async () => (await import('@/components/argument/library-board/PairingDialog')).PairingDialog,
);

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
  const { id } = useActiveFiling().session;
  const unrated = useQuery(() => findCaptures(id, { weights: ['neutral'] }, 1), [id]);
  if (!unrated?.length) return null;
  return (
    <MenuItem icon={ListChecks} onSelect={openTriage}>
      Rate unrated captures…
    </MenuItem>
  );
}

export function PanelMenu(): JSX.Element {
  const { session } = useActiveFiling();
  return (
    <Menu label="Menu">
      <MenuItem icon={ClipboardPaste} onSelect={async () => (await import('../PasteDialog')).askForPastedQuote()}>
        Paste a quote…
      </MenuItem>
      <MenuItem icon={Upload} onSelect={openImport}>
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
      <CopySwitchItem />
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
      <MenuItem icon={CircleHelp} onSelect={openHelp}>
        Help
      </MenuItem>
    </Menu>
  );
}
