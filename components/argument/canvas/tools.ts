import { signal } from '@preact/signals';
import { Download, LayoutGrid, List, Sparkles, Target } from 'lucide-preact';
import type { Tool } from '@/components/ui/actions';

/** What the graph's view shows. A tool that is run from elsewhere sets these first. */
export const isList = signal(false);
export const isDiscovering = signal(false);
/** It counts only where the session has claims. */
export const isByClaim = signal(true);

/** The graph's tools by name alone, so that the palette can list them without the graph's code. */
export const GRAPH_TOOLS = {
  tidy: { id: 'graph.tidy', label: 'Tidy', icon: LayoutGrid },
  list: { id: 'graph.list', label: 'Show as a list', icon: List },
} satisfies Record<string, Tool>;

export const BY_CLAIM: Tool = { id: 'graph.by-claim', label: 'Group by claim', icon: Target };

export const GRAPH_FORMATS = ['svg', 'png', 'json'] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export const graphExportTools = (graphId: string): (Tool & { format: GraphFormat })[] =>
  GRAPH_FORMATS.map((format) => ({
    id: `${graphId}.export-${format}`,
    label: `Export ${format.toUpperCase()}`,
    icon: Download,
    format,
  }));

export const COMPUTE_CONNECTIONS: Tool = {
  id: 'graph.compute-connections',
  label: 'Compute connections',
  icon: Sparkles,
};
