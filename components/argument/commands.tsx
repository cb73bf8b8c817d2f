import { Pencil, Plug, Plus, Sparkles, Target, TextSearch, Trash2, X } from 'lucide-preact';
import type { FeatureCommands, PaletteCommand, ToolBox } from '@/components/library/feature';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { openDialog } from '@/components/ui/Dialog';
import { deleteClaim, setActiveClaim } from '@/lib/argument/store/claims';
import { isPanelUrl } from '@/lib/browser/tabs';
import { type Claim, claimWords } from '@/lib/model/claim';
import { claimsIn } from '@/lib/store/queries/claims';
import type { ActiveFiling } from '@/lib/store/queries/filing';
import { excerpt } from '@/lib/text/excerpt';
import { BOARD_TOOLS, EXPORT_TOOLS, FORMAT_TOOLS, KIND_TOOLS, TEMPLATE_TOOLS } from './board/tools';
import { COMPUTE_CONNECTIONS, GRAPH_TOOLS, graphExportTools, isDiscovering, isList } from './canvas/tools';
import { askForClaim, askToReword, findMoreEvidence } from './claims/claim-dialogs';
import { PairingDialog } from './library-board/PairingDialog';
import { OUTLINE_TOOLS } from './outline/tools';

function activeClaimCommands(claim: Claim): PaletteCommand[] {
  return [
    { id: 'claim.clear', label: 'Clear the active claim', icon: X, run: () => perform(setActiveClaim()) },
    {
      id: 'claim.evidence',
      label: 'Find more evidence for the active claim…',
      icon: TextSearch,
      run: () => findMoreEvidence(claim),
    },
    { id: 'claim.reword', label: 'Reword the active claim…', icon: Pencil, run: () => askToReword(claim) },
    {
      id: 'claim.delete',
      label: 'Delete the active claim',
      icon: Trash2,
      run: () => perform(deleteClaim(claim.id), 'Claim deleted'),
    },
  ];
}

function claimCommands({ claim: active }: ActiveFiling, claims: Claim[]): PaletteCommand[] {
  return [
    { id: 'claim.new', label: 'New claim…', icon: Plus, run: askForClaim },
    ...(active ? activeClaimCommands(active) : []),
    ...claims
      .filter(({ id }) => id !== active?.id)
      .map((claim) => ({
        id: `claim.activate.${claim.id}`,
        label: `Capture for the claim “${excerpt(claimWords(claim), 80)}”`,
        icon: Target,
        run: () => perform(setActiveClaim(claim.id)),
      })),
  ];
}

const TOOL_BOXES: ToolBox[] = [
  { heading: 'Outline', route: 'outline', tabId: 'outline', tools: Object.values(OUTLINE_TOOLS) },
  {
    heading: 'Graph',
    route: 'graph',
    tabId: 'graph',
    tools: [...Object.values(GRAPH_TOOLS), ...graphExportTools('graph')],
    prepare() {
      isDiscovering.value = false;
      isList.value = false;
    },
  },
  {
    heading: 'Discoveries',
    route: 'graph/discoveries',
    tabId: 'graph',
    tools: [COMPUTE_CONNECTIONS],
    prepare: () => (isDiscovering.value = true),
  },
  { heading: 'Board', route: 'board', tools: [...KIND_TOOLS, ...Object.values(BOARD_TOOLS), ...TEMPLATE_TOOLS] },
  { heading: 'Export from the board', route: 'board', tools: [...FORMAT_TOOLS, ...Object.values(EXPORT_TOOLS)] },
];

export const ARGUMENT_COMMANDS: FeatureCommands = {
  useCommands(activeFiling) {
    const { id } = activeFiling.session;
    return [
      {
        id: 'graph.discoveries',
        label: isPanelUrl(location.href) ? 'Discoveries, in the workspace' : 'Discoveries',
        icon: Sparkles,
        run: () => openWorkspace('graph/discoveries'),
      },
      { id: 'board.connect', label: 'Connect PromptBoard…', icon: Plug, run: () => openDialog(<PairingDialog />) },
      ...claimCommands(activeFiling, useQuery(() => claimsIn(id), [id]) ?? []),
    ];
  },
  toolBoxes: TOOL_BOXES,
};
