import { Download, LayoutGrid, List, Sparkles } from 'lucide-preact';
import type { Tool } from '@/components/ui/actions';

/** The graph's tools by name alone, so that the palette can list them without the graph's code. */
export const GRAPH_TOOLS = {
  tidy: { label: 'Tidy', icon: LayoutGrid },
  list: { label: 'Show as a list', icon: List },
} satisfies Record<string, Tool>;

export const GRAPH_FORMATS = ['svg', 'png', 'json'] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export const GRAPH_EXPORT_TOOLS = GRAPH_FORMATS.map((format) => ({
  label: `Export ${format.toUpperCase()}`,
  icon: Download,
  format,
}));

export const COMPUTE_CONNECTIONS: Tool = { label: 'Compute connections', icon: Sparkles };
