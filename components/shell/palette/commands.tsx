import { CircleHelp, ClipboardPaste, Compass, Keyboard, PanelRight, Redo2, Settings, Undo2 } from 'lucide-preact';
import { browser } from 'wxt/browser';
import { activeTabId, type FeatureCommands, type PaletteCommand, type ToolBox } from '@/components/library/feature';
import { openHelp } from '@/components/library/HelpLink';
import { openWorkspace, TOOL_MARK } from '@/components/library/open-workspace';
import { redoStep, undoStep } from '@/components/library/perform';
import { isOffered, runWhenOffered, under } from '@/components/ui/actions';
import { openDialog } from '@/components/ui/Dialog';
import { isPanelUrl } from '@/lib/browser/tabs';
import { PANEL_TABS, VIEWS } from '../features';
import { askForPastedQuote } from '../PasteDialog';
import { openWelcome } from '../welcome/open-welcome';
import { Shortcuts } from './Shortcuts';

export function viewCommands(): PaletteCommand[] {
  const isPanel = isPanelUrl(location.href);
  return [
    ...(isPanel ? PANEL_TABS : []).map(({ id, label }) => ({
      id: `tab.${id}`,
      label,
      icon: PanelRight,
      run: () => (activeTabId.value = id),
    })),
    ...VIEWS.map(({ id, label, about, icon }) => ({
      id: `view.${id}`,
      label: isPanel ? `${label}, in the workspace` : label,
      about,
      icon,
      run: () => openWorkspace(id),
    })),
    { id: 'shell.settings', label: 'Settings', icon: Settings, run: () => browser.runtime.openOptionsPage() },
    { id: 'shell.welcome', label: 'Getting started', about: 'The welcome page', icon: Compass, run: openWelcome },
    { id: 'shell.help', label: 'Help', about: 'The guide and the manual', icon: CircleHelp, run: () => openHelp() },
    { id: 'shell.shortcuts', label: 'Shortcuts', icon: Keyboard, chord: '?', run: () => openDialog(<Shortcuts />) },
  ];
}

export const SHELL_COMMANDS: PaletteCommand[] = [
  { id: 'shell.undo', label: 'Undo', icon: Undo2, chord: 'ctrl+z', run: () => undoStep() },
  { id: 'shell.redo', label: 'Redo', icon: Redo2, chord: 'ctrl+shift+z', run: redoStep },
  { id: 'shell.paste', label: 'Paste a quote…', icon: ClipboardPaste, run: askForPastedQuote },
];

const toolBoxesOf = (features: FeatureCommands[]): ToolBox[] => features.flatMap(({ toolBoxes }) => toolBoxes ?? []);

/** Runs a tool in the page where its view is opening. */
export function runViewTool(features: FeatureCommands[], id: string): void {
  for (const box of toolBoxesOf(features)) {
    const tool = under(box.heading, box.tools).find((each) => each.id === id);
    if (!tool) continue;
    box.prepare?.();
    runWhenOffered(tool);
  }
}

/** The tools of the views that are not on screen. Their keys work only in the view, so none is named. */
export function toolsElsewhere(features: FeatureCommands[]): PaletteCommand[] {
  function openAndRun({ route, tabId }: ToolBox, id: string): unknown {
    if (!tabId || !isPanelUrl(location.href)) return openWorkspace(`${route}${TOOL_MARK}${id}`);
    activeTabId.value = tabId;
    return runViewTool(features, id);
  }
  return toolBoxesOf(features)
    .filter(({ tools }) => !tools.some(isOffered))
    .flatMap((box) =>
      under(box.heading, box.tools).map(({ id, label, icon }) => ({ id, label, icon, run: () => openAndRun(box, id) })),
    );
}
