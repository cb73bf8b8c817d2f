import {
  Archive,
  ArchiveRestore,
  ClipboardPaste,
  Crop,
  Download,
  FileJson,
  FileText,
  FolderOpen,
  Folders,
  Grid3x3,
  Hexagon,
  Keyboard,
  ListChecks,
  Merge,
  MessagesSquare,
  PanelRight,
  Pencil,
  Plug,
  Plus,
  Power,
  Redo2,
  ScanSearch,
  Settings,
  Sparkles,
  Target,
  Trash2,
  Undo2,
  Upload,
  X,
} from 'lucide-preact';
import { browser } from 'wxt/browser';
import { askForClaim, askToReword } from '@/components/argument/claims/claim-dialogs';
import { PairingDialog } from '@/components/argument/library-board/PairingDialog';
import type { SiteState } from '@/components/capture/highlights/SiteSwitch';
import { exportJson, openExport } from '@/components/exchange/export/open-export';
import { openImport } from '@/components/exchange/import/open-import';
import { openTriage } from '@/components/exchange/import/open-triage';
import { askForSession, askForSubtopic, askForTheme, askToRename } from '@/components/filing/name-dialogs';
import { askToDelete, askToMerge } from '@/components/filing/place-dialogs';
import { askToEmptyTrash } from '@/components/filing/trash/empty-trash';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform, redoStep, undoStep } from '@/components/library/perform';
import { openSample } from '@/components/library/sample';
import { pickBackup } from '@/components/sync/BackupSection';
import { saveBackup } from '@/components/sync/save-backup';
import { type Action, offeredActions } from '@/components/ui/actions';
import { openDialog } from '@/components/ui/Dialog';
import { deleteClaim, setActiveClaim } from '@/lib/argument/store/claims';
import { sendMessage } from '@/lib/browser/messages';
import { switchSite } from '@/lib/browser/sites-off';
import { isPanelUrl, readingTab, type Tab } from '@/lib/browser/tabs';
import { readerUrl } from '@/lib/documents/pdf/browser/pdf-reader';
import { type Level, renamePlace } from '@/lib/filing/store/filing';
import { goTo } from '@/lib/filing/store/position';
import { deleteSession, renameSession, setArchived } from '@/lib/filing/store/sessions';
import { type Claim, claimWords } from '@/lib/model/claim';
import { placeName, placeOf, type Session, subtopicsOf, type Theme } from '@/lib/model/filing';
import { ACTION_LABELS, type Keybinds, PAD_ACTIONS } from '@/lib/protocol/pad';
import type { ActiveFiling } from '@/lib/store/queries/filing';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { askForPastedQuote } from '../PasteDialog';
import { activeTab, PANEL_TABS } from '../panel-tabs';
import { VIEWS } from '../views';
import { Shortcuts } from './Shortcuts';

function viewActions(): Action[] {
  const isPanel = isPanelUrl(location.href);
  const tabs = isPanel ? (Object.keys(PANEL_TABS) as (keyof typeof PANEL_TABS)[]) : [];
  const inWorkspace = (label: string): string => (isPanel ? `${label}, in the workspace` : label);
  return [
    ...tabs.map((name) => ({ label: name, icon: PanelRight, run: () => (activeTab.value = name) })),
    ...VIEWS.map(({ name, label, about, icon }) => ({
      label: inWorkspace(label),
      about,
      icon,
      run: () => openWorkspace(name),
    })),
    { label: inWorkspace('Discoveries'), icon: Sparkles, run: () => openWorkspace('graph/discoveries') },
    { label: 'Settings', icon: Settings, run: () => browser.runtime.openOptionsPage() },
    { label: 'Shortcuts', icon: Keyboard, chord: '?', run: () => openDialog(<Shortcuts />) },
  ];
}

function sessionActions({ id, name, archived }: Session): Action[] {
  const verb = archived ? 'Unarchive' : 'Archive';
  return [
    { label: 'Rename this session…', icon: Pencil, run: () => askToRename(name, (next) => renameSession(id, next)) },
    {
      label: `${verb} this session`,
      icon: archived ? ArchiveRestore : Archive,
      run: () => perform(setArchived(id, !archived), `${verb}d “${name}”`),
    },
    { label: 'Delete this session', icon: Trash2, run: () => perform(deleteSession(id), `Deleted “${name}”`) },
  ];
}

function placeActions(level: Level, place: Theme, siblings: Theme[]): Action[] {
  const [noun, disabled] = [level === 'themes' ? 'theme' : 'subtopic', siblings.length === 1];
  return [
    {
      label: `Rename this ${noun}…`,
      icon: Pencil,
      run: () => askToRename(place.name, (next) => renamePlace(level, place.id, next)),
    },
    { label: `Merge this ${noun}…`, icon: Merge, disabled, run: () => askToMerge({ level, place, siblings }) },
    { label: `Delete this ${noun}`, icon: Trash2, disabled, run: () => askToDelete({ level, place, siblings }) },
  ];
}

function filingActions(activeFiling: ActiveFiling, sessions: Session[]): Action[] {
  const { id } = activeFiling.session;
  const places = activeFiling.subtopics.flatMap(
    (subtopic) => placeOf(activeFiling, { ...subtopic, subtopicId: subtopic.id }) ?? [],
  );
  return [
    { label: 'New session…', icon: Plus, run: askForSession },
    { label: 'New theme…', icon: Plus, run: askForTheme },
    { label: 'New subtopic…', icon: Plus, run: () => askForSubtopic(activeFiling.theme) },
    ...sessionActions(activeFiling.session),
    ...placeActions('themes', activeFiling.theme, activeFiling.themes),
    ...placeActions('subtopics', activeFiling.subtopic, subtopicsOf(activeFiling, activeFiling.theme.id)),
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

function activeClaimActions(claim: Claim): Action[] {
  return [
    { label: 'Clear the active claim', icon: X, run: () => perform(setActiveClaim()) },
    { label: 'Reword the active claim…', icon: Pencil, run: () => askToReword(claim) },
    { label: 'Delete the active claim', icon: Trash2, run: () => perform(deleteClaim(claim.id), 'Claim deleted') },
  ];
}

function claimActions({ claim: active }: ActiveFiling, claims: Claim[]): Action[] {
  return [
    { label: 'New claim…', icon: Plus, run: askForClaim },
    ...(active ? activeClaimActions(active) : []),
    ...claims
      .filter(({ id }) => id !== active?.id)
      .map((claim) => ({
        label: `Capture for the claim “${excerpt(claimWords(claim), 80)}”`,
        icon: Target,
        run: () => perform(setActiveClaim(claim.id)),
      })),
  ];
}

function siteActions({ site, isOff }: SiteState): Action[] {
  const to = isOff ? 'on' : 'off';
  return site ? [{ label: `Switch ${to} for ${site}`, icon: Power, run: () => switchSite(site, to) }] : [];
}

async function pageBeingRead(): Promise<Tab> {
  const tab = await readingTab();
  if (!tab) throw new Refusal('Open a page first.');
  return tab;
}

/** Only the panel has a page beside it. */
const PAGE_ACTIONS: Action[] = [
  {
    label: 'Check this page',
    icon: ScanSearch,
    async run() {
      activeTab.value = 'Check';
      await (await import('@/lib/critique/jobs/critique-runs')).critiquePage(await pageBeingRead());
    },
  },
  {
    label: 'Save conversation',
    icon: MessagesSquare,
    run: async () => (await import('@/components/critique/saving')).saveChatIn(await pageBeingRead()),
  },
];

const LIBRARY_ACTIONS: Action[] = [
  { label: 'Undo', icon: Undo2, chord: 'ctrl+z', run: () => undoStep() },
  { label: 'Redo', icon: Redo2, chord: 'ctrl+shift+z', run: redoStep },
  { label: 'Paste a quote…', icon: ClipboardPaste, run: askForPastedQuote },
  { label: 'Ask about the selection', icon: Hexagon, run: () => sendMessage('openComposer') },
  { label: 'Capture region', icon: Crop, run: () => sendMessage('captureRegion') },
  { label: 'Export…', icon: Download, run: () => openExport() },
  { label: 'Export the outline…', icon: FileText, run: () => openExport(undefined, 'outline') },
  { label: 'Import…', about: 'Files or a folder: PDFs, notes, highlights, references', icon: Upload, run: openImport },
  { label: 'Open a PDF…', icon: FileText, run: () => browser.tabs.create({ url: readerUrl() }) },
  { label: 'Rate unrated captures…', icon: ListChecks, run: openTriage },
  { label: 'See a sample session', icon: Folders, run: openSample },
  { label: 'Save a backup', icon: Download, run: () => saveBackup(false) },
  { label: 'Save a backup with the kept PDFs', icon: Download, run: () => saveBackup(true) },
  { label: 'Restore from a backup…', icon: Upload, run: pickBackup },
  { label: 'Empty the trash…', icon: Trash2, run: askToEmptyTrash },
  { label: 'Connect PromptBoard…', icon: Plug, run: () => openDialog(<PairingDialog />) },
];

interface Surroundings {
  activeFiling: ActiveFiling;
  sessions?: Session[];
  claims?: Claim[];
  keybinds?: Keybinds;
  site: SiteState;
}

/** Everything that can be done without first choosing a capture, and what the open view offers. */
export function paletteActions({ activeFiling, sessions = [], claims = [], keybinds, site }: Surroundings): Action[] {
  const padActions = PAD_ACTIONS.map((action) => ({
    label: ACTION_LABELS[action],
    icon: Grid3x3,
    chord: keybinds?.[action],
    run: () => sendMessage('pressButton', action),
  }));
  return [
    ...viewActions(),
    ...offeredActions(),
    ...(isPanelUrl(location.href) ? PAGE_ACTIONS : []),
    ...LIBRARY_ACTIONS,
    { label: 'Export JSON', icon: FileJson, run: () => exportJson(activeFiling.session) },
    ...filingActions(activeFiling, sessions),
    ...claimActions(activeFiling, claims),
    ...siteActions(site),
    ...padActions,
  ].filter(({ disabled }: Action) => !disabled);
}
