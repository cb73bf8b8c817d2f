import type { Core } from 'cytoscape';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { IconButton } from '../../ui/Button';
import { download } from '../../ui/download';
import { Menu, MenuItem } from '../../ui/Menu';
import { pngOfSvg } from '../../ui/png-of-svg';
import { svgOf } from './picture';

interface Props {
  graph: Core;
  fileName: string;
  data(): object;
}

export function ExportMenu({ graph, fileName, data }: Props): JSX.Element {
  const json = (): Blob => new Blob([JSON.stringify(data(), null, 2)], { type: 'application/json' });
  return (
    <Menu
      label="Export the graph"
      trigger={(props) => <IconButton icon={Download} label="Export the graph" {...props} />}
    >
      <MenuItem onSelect={() => download(fileName, 'svg', svgOf(graph))}>SVG</MenuItem>
      <MenuItem onSelect={async () => download(fileName, 'png', await pngOfSvg(svgOf(graph)))}>PNG</MenuItem>
      <MenuItem onSelect={() => download(fileName, 'json', json())}>JSON</MenuItem>
    </Menu>
  );
}
