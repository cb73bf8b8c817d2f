import type { Core } from 'cytoscape';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useOffer } from '@/components/ui/actions';
import { IconButton } from '@/components/ui/Button';
import { download } from '@/components/ui/download';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { pngOfSvg } from '@/components/ui/png-of-svg';
import { svgOf } from './picture';
import { GRAPH_FORMATS, type GraphFormat, graphExportTools } from './tools';

export interface GraphExport {
  graph: Core;
  fileName: string;
  data(): object;
}

export async function exportGraph({ graph, fileName, data }: GraphExport, format: GraphFormat): Promise<void> {
  const json = (): Blob => new Blob([JSON.stringify(data(), null, 2)], { type: 'application/json' });
  download(fileName, format, await { svg: svgOf, png: () => pngOfSvg(svgOf(graph)), json }[format](graph));
}

export function GraphExportMenu({
  graphId,
  view,
  ...what
}: GraphExport & { graphId: string; view: string }): JSX.Element {
  useOffer(
    view,
    graphExportTools(graphId).map((tool) => ({ ...tool, run: () => exportGraph(what, tool.format) })),
  );
  return (
    <Menu
      label="Export the graph"
      trigger={(props) => <IconButton icon={Download} label="Export the graph" {...props} />}
    >
      {GRAPH_FORMATS.map((format) => (
        <MenuItem key={format} onSelect={() => exportGraph(what, format)}>
          {format.toUpperCase()}
        </MenuItem>
      ))}
    </Menu>
  );
}
