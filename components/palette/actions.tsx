import {
  ClipboardPaste,
  Crop,
  Download,
  FolderOpen,
  Folders,
  Grid3x3,
  Hexagon,
  Keyboard,
  ListChecks,
  type LucideIcon,
  PanelRight,
  Pencil,
  Plus,
  Redo2,
  Settings,
  Undo2,
  Upload,
} from 'lucide-preact';
import { browser } from 'wxt/browser';
import { sendMessage } from '@/lib/browser/messages';
import { isPanelUrl } from '@/lib/browser/tabs';
import { placeName, placeOf, type Session } from '@/lib/model/filing';
import { ACTION_LABELS, type Keybinds, PAD_ACTIONS } from '@/lib/protocol/pad';
import { goTo } from '@/lib/store/commands/position';
import { renameSession } from '@/lib/store/commands/sessions';
import type { Desk } from '@/lib/store/queries/filing';
import { pickBackup, saveBackup } from '../backup/BackupSection';
import { openExport } from '../export/open-export';
import { askForSession, askForSubtopic, askForTheme, askToRename } from '../filing/name-dialogs';
import { pickImport } from '../import/open-import';
import { openTriage } from '../import/open-triage';
import { perform, redoStep, undoStep } from '../library/perform';
import { askForPastedQuote } from '../panel/PasteDialog';
import { activeTab, PANEL_TABS } from '../panel/panel-tabs';
import { openSample } from '../sample/sample';
import { openDialog } from '../ui/Dialog';
import { openWorkspace } from '../workspace/open-workspace';
import { VIEWS } from '../workspace/views';
import { Shortcuts } from './Shortcuts';

export interface Action {
  label: string;
  icon: LucideIcon;
  chord?: string;
  run(): unknown;
}

function viewActions(): Action[] {
  const tabs = isPanelUrl(location.href) ? (Object.keys(PANEL_TABS) as (keyof typeof PANEL_TABS)[]) : [];
  return [
    ...tabs.map((name) => ({ label: `Show ${name} here`, icon: PanelRight, run: () => (activeTab.value = name) })),
    ...VIEWS.map(({ name, label, icon }) => ({ label: `Open ${label}`, icon, run: () => openWorkspace(name) })),
    { label: 'Open Settings', icon: Settings, run: () => browser.runtime.openOptionsPage() },
    { label: 'Show the shortcuts', icon: Keyboard, chord: '?', run: () => openDialog(<Shortcuts />) },
  ];
}

function filingActions(desk: Desk, sessions: Session[]): Action[] {
  const { id, name } = desk.session;
  const places = desk.subtopics.flatMap((subtopic) => placeOf(desk, { ...subtopic, subtopicId: subtopic.id }) ?? []);
  return [
    { label: 'New session…', icon: Plus, run: askForSession },
    { label: 'New theme…', icon: Plus, run: askForTheme },
    { label: 'New subtopic…', icon: Plus, run: () => askForSubtopic(desk.theme) },
    { label: 'Rename this session…', icon: Pencil, run: () => askToRename(name, (next) => renameSession(id, next)) },
    ...places.map((place) => ({
      label: `Capture into ${placeName(place)}`,
      icon: FolderOpen,
      run: () => perform(goTo({ sessionId: id, themeId: place.theme.id, subtopicId: place.subtopic.id })),
    })),
    ...sessions
      .filter((session) => session.id !== id)
      .map((session) => ({
        label: `Switch to ${session.name}`,
        icon: Folders,
        run: () => perform(goTo({ sessionId: session.id })),
      })),
  ];
}

const LIBRARY_ACTIONS: Action[] = [
  { label: 'Undo', icon: Undo2, chord: 'ctrl+z', run: () => undoStep() },
  { label: 'Redo', icon: Redo2, chord: 'ctrl+shift+z', run: redoStep },
  { label: 'Paste a quote…', icon: ClipboardPaste, run: askForPastedQuote },
  { label: 'Ask about the selection', icon: Hexagon, run: () => sendMessage('openComposer') },
  { label: 'Capture region', icon: Crop, run: () => sendMessage('captureRegion') },
  { label: 'Export…', icon: Download, run: () => openExport() },
  { label: 'Import…', icon: Upload, run: pickImport },
  { label: 'Rate unrated captures…', icon: ListChecks, run: openTriage },
  { label: 'See a sample session', icon: Folders, run: openSample },
  { label: 'Save a backup', icon: Download, run: () => saveBackup(false) },
  { label: 'Restore from a backup…', icon: Upload, run: pickBackup },
];

/** Everything that can be done without first choosing a capture. */
export function paletteActions(desk: Desk, sessions: Session[], keybinds: Keybinds | undefined): Action[] {
  const padActions = PAD_ACTIONS.map((action) => ({
    label: ACTION_LABELS[action],
    icon: Grid3x3,
    chord: keybinds?.[action],
    run: () => sendMessage('pressButton', action),
  }));
  return [...viewActions(), ...LIBRARY_ACTIONS, ...filingActions(desk, sessions), ...padActions];
}
