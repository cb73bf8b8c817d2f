import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { captureScene } from '@/lib/graph/capture-scene';
import { graphJson } from '@/lib/graph/graph-json';
import type { Group } from '@/lib/graph/groups';
import type { Point } from '@/lib/graph/scene';
import type { Connection } from '@/lib/model/connection';
import { getCapture } from '@/lib/store/queries/captures';
import { ConnectDialog } from '../connections/ConnectDialog';
import { ConnectionEditor } from '../connections/ConnectionEditor';
import { askRelation } from '../connections/connect-captures';
import { PointerPopover } from '../connections/PointerPopover';
import { useDesk } from '../library/desk';
import { ActionButtons } from '../ui/ActionButtons';
import { openDialog } from '../ui/Dialog';
import { showFullText } from './CaptureDialog';
import { ExportMenu } from './canvas/ExportMenu';
import { GraphCanvas } from './canvas/GraphCanvas';
import { GRAPH_TOOLS } from './tool-names';
import { useDrawing } from './use-drawing';
import type { OpenGroups } from './use-open-groups';
import { useThumbnails } from './use-thumbnails';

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

export function CaptureGraph({ themes, connections, groups, isFiltered, aspect }: Props): JSX.Element {
  const { session } = useDesk();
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
          <ExportMenu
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
