// What a feature offers to the shell. Each has a `feature.ts`, which loads with every page and so only names its parts,
// and a `commands` module, which loads with the palette. Ids appear in addresses and never change with a label.

import { signal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { Action, Tool } from '@/components/ui/actions';
import type { ActiveFiling } from '@/lib/store/queries/filing';

interface Offer {
  id: string;
  /** Its place among the offers of all features, the lowest first. */
  order: number;
}

export interface PanelTab extends Offer {
  label: string;
  Screen: ComponentType;
}

/** `path` is what follows the view's id in the address. */
export interface ViewProps {
  path: string;
}

export interface WorkspaceView extends Offer {
  label: string;
  /** Where the sidebar lists it. A view with no group opens from elsewhere, and is listed only while it is shown. */
  group?: 'collect' | 'argue' | 'write' | 'foot';
  /** For the palette, where the label alone does not say what is there. */
  about?: string;
  icon: LucideIcon;
  Screen: ComponentType<ViewProps> & { fetchCode?(): void };
  /** Its code is small and often wanted, so the workspace fetches it once it has nothing else to do. */
  isFetchedAhead?: boolean;
  /** How much waits there. A view that has this is listed only while something does. */
  countWaiting?(): Promise<number>;
}

export type SettingsPageId = 'general' | 'reading' | 'safety' | 'ai' | 'keys' | 'advanced';

export interface SettingsSection extends Offer {
  page: SettingsPageId;
  load(): Promise<ComponentType>;
}

/** It shows above every tab and view, and is empty while it has nothing to say. */
interface ScreenNotice extends Offer {
  Notice: ComponentType;
  onlyInPanel?: boolean;
}

export type PaletteCommand = Action & { id: string };

/** The tools of a view, which the palette lists also while the view is closed. */
export interface ToolBox {
  heading: string;
  tools: Tool[];
  route: string;
  /** Where the panel has the view too. */
  tabId?: string;
  /** Makes the view show the part that offers these tools. */
  prepare?(): void;
}

export interface FeatureCommands {
  useCommands(activeFiling: ActiveFiling): PaletteCommand[];
  toolBoxes?: ToolBox[];
}

export interface Feature {
  tabs?: PanelTab[];
  views?: WorkspaceView[];
  sections?: SettingsSection[];
  notices?: ScreenNotice[];
  loadCommands?(): Promise<FeatureCommands>;
}

/** The tab that this page's panel shows. */
export const activeTabId = signal('feed');
