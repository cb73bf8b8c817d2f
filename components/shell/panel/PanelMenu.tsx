import {
  CircleHelp,
  ClipboardPaste,
  Compass,
  Download,
  FileText,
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
import { openEmptyReader } from '@/components/documents/pdf/open-reader';
import { openExport } from '@/components/exchange/export/open-export';
import { openImport, openTriage } from '@/components/exchange/import/open-import';
import { useActiveFiling } from '@/components/library/active-filing';
import { openHelp } from '@/components/library/HelpLink';
import { redoStep, undoStep } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { openDialog } from '@/components/ui/Dialog';
import { lazyView } from '@/components/ui/lazy-view';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { nextSteps } from '@/lib/store/history';
import { findCaptures } from '@/lib/store/queries/captures';
import { hostState } from '@/lib/sync/browser/host-state';
import { openPalette, openShortcuts } from '../palette/open-palette';
import { openWelcome } from '../welcome/open-welcome';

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
      Weigh highlights…
    </MenuItem>
  );
}

/** PromptBoard connects through the host, so without one there is nothing to offer. */
function PairingItem(): JSX.Element | null {
  if (useStored(hostState)?.state !== 'connected') return null;
  return (
    <MenuItem icon={Plug} onSelect={() => openDialog(<PairingDialog />)}>
      Connect PromptBoard…
    </MenuItem>
  );
}

export function PanelMenu(): JSX.Element {
  return (
    <Menu label="Menu">
      <MenuItem icon={FileText} onSelect={openEmptyReader}>
        Open a PDF…
      </MenuItem>
      <MenuItem icon={ClipboardPaste} onSelect={async () => (await import('../PasteDialog')).askForPastedQuote()}>
        Paste a quote…
      </MenuItem>
      <MenuItem icon={Upload} onSelect={openImport}>
        Import…
      </MenuItem>
      <MenuItem icon={Download} onSelect={openExport}>
        Export…
      </MenuItem>
      <TriageItem />
      <PairingItem />
      <hr />
      <HistoryItems />
      <hr />
      <SiteSwitchItem />
      <CopySwitchItem />
      <MenuItem icon={Search} onSelect={openPalette}>
        Find or do…
      </MenuItem>
      <MenuItem icon={Keyboard} onSelect={openShortcuts}>
        Shortcuts
      </MenuItem>
      <MenuItem icon={Settings} onSelect={() => browser.runtime.openOptionsPage()}>
        Settings
      </MenuItem>
      <MenuItem icon={Compass} onSelect={openWelcome}>
        Getting started
      </MenuItem>
      <MenuItem icon={CircleHelp} onSelect={openHelp}>
        Help
      </MenuItem>
    </Menu>
  );
}
