import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { ActionButtons } from '@/components/ui/ActionButtons';
import { openDialog } from '@/components/ui/Dialog';
import type { CaptureScene } from '@/lib/argument/graph/capture-scene';
import type { Point } from '@/lib/argument/point';
import type { Connection } from '@/lib/model/connection';
import { getCapture } from '@/lib/store/queries/captures';
import { thumbnailsOf } from '@/lib/store/queries/images';
import { type DrawnGraph, GraphCanvas } from '../canvas/GraphCanvas';
import { GraphExportMenu } from '../canvas/GraphExportMenu';
import type { NodeActions } from '../canvas/keyboard';
import { GRAPH_TOOLS } from '../canvas/tools';
import { ConnectDialog } from '../connections/ConnectDialog';
import { ConnectionEditor } from '../connections/ConnectionEditor';
import { askRelation } from '../connections/connect-captures';
import { PointerPopover } from '../connections/PointerPopover';
import { showFullText } from './CaptureDialog';
import { useDrawing } from './use-drawing';
import type { OpenGroups } from './use-open-groups';

interface Props extends Pick<NodeActions, 'onFile' | 'onAskToFile' | 'onUnfile'> {
  scene: CaptureScene;
  label: string;
  hint: string;
  connections: Connection[];
  groups: OpenGroups;
  isFiltered: boolean;
  aspect(): number;
  /** What the JSON export holds. */
  data(positions: Map<string, Point>): object;
  /** Of what is no capture. */
  onActivate(id: string): void;
  /** Of what is no connection. */
  onEdge?(id: string, at: Point): void;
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

/** What the graphs by theme and by claim share: captures open, connect and keep their places. */
export function CaptureGraph(props: Props): JSX.Element {
  const { scene, connections, groups, isFiltered, aspect, data, onActivate, onEdge, ...rest } = props;
  const { session } = useActiveFiling();
  const { view, refit } = groups;
  const { drawing, move, tidy } = useDrawing({ scene, view, isFiltered, aspect });
  const pictured = useThumbnails(drawing);
  const isCapture = (id: string): boolean => !!scene.subjects.get(id)?.captureId;

  function editEdge(id: string, at: Point): unknown {
    const connection = connections.find((each) => each.id === id);
    if (!connection) return onEdge?.(id, at);
    return openDialog(
      <PointerPopover at={at} label="Edit connection">
        {(close) => <ConnectionEditor connection={connection} close={close} />}
      </PointerPopover>,
    );
  }

  return (
    <GraphCanvas
      view="Graph"
      {...rest}
      drawing={pictured}
      onActivate={(id) => (isCapture(id) ? showFullText(id) : onActivate(id))}
      onMove={move}
      onLink={(fromId, toId, at) => askRelation({ fromId, toId }, at)}
      canLink={isCapture}
      onConnect={connectBySearch}
      onEdge={editEdge}
      tools={(graph) => (
        <>
          <ActionButtons view="Graph" actions={[{ ...GRAPH_TOOLS.tidy, run: () => tidy().then(refit) }]} />
          <GraphExportMenu
            graphId="graph"
            view="Graph"
            graph={graph}
            fileName={`${session.name} graph`}
            data={() => data(drawing?.positions ?? new Map())}
          />
        </>
      )}
    />
  );
}
