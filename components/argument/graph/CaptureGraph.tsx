import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { ActionButtons } from '@/components/ui/ActionButtons';
import { openDialog } from '@/components/ui/Dialog';
import { captureScene } from '@/lib/argument/graph/capture-scene';
import { graphJson } from '@/lib/argument/graph/graph-json';
import type { Group } from '@/lib/argument/graph/groups';
import type { Point } from '@/lib/argument/point';
import type { Connection } from '@/lib/model/connection';
import { getCapture } from '@/lib/store/queries/captures';
import { thumbnailsOf } from '@/lib/store/queries/images';
import { type DrawnGraph, GraphCanvas } from '../canvas/GraphCanvas';
import { GraphExportMenu } from '../canvas/GraphExportMenu';
import { GRAPH_TOOLS } from '../canvas/tools';
import { ConnectDialog } from '../connections/ConnectDialog';
import { ConnectionEditor } from '../connections/ConnectionEditor';
import { askRelation } from '../connections/connect-captures';
import { PointerPopover } from '../connections/PointerPopover';
import { showFullText } from './CaptureDialog';
import { useDrawing } from './use-drawing';
import type { OpenGroups } from './use-open-groups';

interface Props {
  themes: Group[];
  connections: Connection[];
  groups: OpenGroups;
  isFiltered: boolean;
  aspect(): number;
}

async function connectBySearch(id: string): Promise<void> {
  const from = await getCapture(id);
  if (from) openDialog(<ConnectDialog from={from} />);
}

/** Gives the regions of a drawing their pictures. They come after the layout, which has no use for them. */
function useThumbnails(drawing: DrawnGraph | undefined): DrawnGraph | undefined {
  const ids = drawing?.scene.nodes.flatMap((node) => (node.kind === 'item' && node.isRegion ? node.id : [])) ?? [];
  const thumbnails = useQuery(() => thumbnailsOf(ids), [ids.join()]);
  return useMemo(() => {
    if (!drawing || !thumbnails?.size) return drawing;
    const nodes = drawing.scene.nodes.map((node) =>
      thumbnails.has(node.id) ? { ...node, thumbnail: thumbnails.get(node.id) } : node,
    );
    return { ...drawing, scene: { ...drawing.scene, nodes } };
  }, [drawing, thumbnails]);
}

export function CaptureGraph({ themes, connections, groups, isFiltered, aspect }: Props): JSX.Element {
  const { session } = useActiveFiling();
  const { isOpen, view, toggle, refit } = groups;
  const scene = useMemo(() => captureScene(themes, connections, isOpen), [themes, connections, isOpen]);
  const { drawing, move, tidy } = useDrawing({ scene, view, isFiltered, aspect });
  const pictured = useThumbnails(drawing);
  const hasClosed = scene.nodes.some(({ kind }) => kind === 'closed');

  function editConnection(id: string, at: Point): void {
    const connection = connections.find((each) => each.id === id);
    if (!connection) return;
    openDialog(
      <PointerPopover at={at} label="Edit connection">
        {(close) => <ConnectionEditor connection={connection} close={close} />}
      </PointerPopover>,
    );
  }

  return (
    <GraphCanvas
      view="Graph"
      label="Graph of captures"
      hint={hasClosed ? 'Click a ring to open it.' : 'Double-click a capture for its full text.'}
      drawing={pictured}
      onActivate={(id) => (scene.subjects.get(id)?.captureId ? showFullText(id) : toggle(id))}
      onMove={move}
      onLink={(fromId, toId, at) => askRelation({ fromId, toId }, at)}
      onConnect={connectBySearch}
      onEdge={editConnection}
      tools={(graph) => (
        <>
          <ActionButtons view="Graph" actions={[{ ...GRAPH_TOOLS.tidy, run: () => tidy().then(refit) }]} />
          <GraphExportMenu
            graphId="graph"
            view="Graph"
            graph={graph}
            fileName={`${session.name} graph`}
            data={() => graphJson(themes, connections, drawing?.positions ?? new Map())}
          />
        </>
      )}
    />
  );
}
