import {
  BOARD_TOOLS,
  EXPORT_TOOLS,
  FORMAT_TOOLS,
  KIND_TOOLS,
  TEMPLATE_TOOLS,
} from '@/components/argument/board/tool-names';
import { COMPUTE_CONNECTIONS, GRAPH_EXPORT_TOOLS, GRAPH_TOOLS } from '@/components/argument/canvas/tool-names';
import { isDiscovering, isList } from '@/components/argument/graph/graph-state';
import { CHAT_TOOLS } from '@/components/ask/tool-names';
import { OPEN_DRAFT } from '@/components/critique/draft/tool-names';
import { openWorkspace, TOOL_MARK } from '@/components/library/open-workspace';
import { SELECT_ALL } from '@/components/library/selection';
import { type Action, isOffering, runWhenOffered, type Tool, under } from '@/components/ui/actions';
import { isPanelUrl } from '@/lib/browser/tabs';
import { activeTab, type PANEL_TABS } from '../panel-tabs';

interface ToolBox {
  /** The name under which the view offers them. */
  view: string;
  tools: Tool[];
  route: string;
  /** Where the panel has the view too. */
  tab?: keyof typeof PANEL_TABS;
  prepare?(): void;
}

const TOOL_BOXES: ToolBox[] = [
  { view: 'Feed', route: 'feed', tab: 'Feed', tools: [SELECT_ALL] },
  {
    view: 'Graph',
    route: 'graph',
    tab: 'Graph',
    tools: [...Object.values(GRAPH_TOOLS), ...GRAPH_EXPORT_TOOLS],
    prepare() {
      isDiscovering.value = false;
      isList.value = false;
    },
  },
  {
    view: 'Discoveries',
    route: 'graph/discoveries',
    tab: 'Graph',
    tools: [COMPUTE_CONNECTIONS],
    prepare: () => (isDiscovering.value = true),
  },
  { view: 'Ask', route: 'ask', tab: 'Ask', tools: CHAT_TOOLS },
  { view: 'Board', route: 'board', tools: [...KIND_TOOLS, ...Object.values(BOARD_TOOLS), ...TEMPLATE_TOOLS] },
  { view: 'Export from the board', route: 'board', tools: [...FORMAT_TOOLS, ...Object.values(EXPORT_TOOLS)] },
  { view: 'Draft', route: 'draft', tools: [OPEN_DRAFT] },
];

/** Runs a tool in the page where its view is opening. */
export function runViewTool(label: string): void {
  const box = TOOL_BOXES.find(({ view, tools }) => under(view, tools).some((tool) => tool.label === label));
  if (!box) return;
  box.prepare?.();
  runWhenOffered(label);
}

function openAndRun({ route, tab }: ToolBox, label: string): unknown {
  if (!tab || !isPanelUrl(location.href)) return openWorkspace(`${route}${TOOL_MARK}${encodeURIComponent(label)}`);
  activeTab.value = tab;
  return runViewTool(label);
}

/** The tools of the views that are not on screen. Their keys work only in the view, so none is named. */
export function toolsElsewhere(): Action[] {
  return TOOL_BOXES.filter(({ view }) => !isOffering(view)).flatMap((box) =>
    under(box.view, box.tools).map(({ label, icon }) => ({ label, icon, run: () => openAndRun(box, label) })),
  );
}
