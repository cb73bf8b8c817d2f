import {
  ConnectionMode,
  type NodeChangeset,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useReactFlowStoreApi,
  useViewport,
} from '@xyflow/react';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { tagsOf } from '@/lib/argument/board/folded-links';
import { GAP } from '@/lib/argument/board/geometry';
import { linkForWarrant, moveNodes } from '@/lib/argument/board/node-edits';
import type { Point } from '@/lib/argument/point';
import { NODE_KINDS } from '@/lib/model/board';
import { addAt, connectDrawn, linkAt } from './actions';
import { dragTypeOf } from './BoardTools';
import { useBoard } from './board-state';
import { FlowConnector } from './FlowConnector';
import { CardNode, SectionNode } from './FlowNodes';
import { createKeeper, type FlowEdge, type FlowNode, flowEdgesOf, flowNodesOf } from './flow-elements';
import { Minimap } from './Minimap';
import { MAX_ZOOM, MIN_ZOOM, READABLE_ZOOM, useCamera } from './use-camera';
import '@xyflow/react/dist/base.css';
import './canvas.css';

const NODE_TYPES = { card: CardNode, section: SectionNode };
const EDGE_TYPES = { connector: FlowConnector };
const MULTI_SELECT_KEYS = ['Shift', 'Control', 'Meta'];
const NO_POSITIONS: ReadonlyMap<string, Point> = new Map();

/** The paper's dots. A pan slides them as a layer, where React Flow's pattern is painted again in each frame. */
function Dots(): JSX.Element {
  const { x, y, zoom } = useViewport();
  const pitch = GAP * zoom;
  const [left, top] = [x, y].map((offset) => Math.round(offset % pitch));
  return (
    <div
      class="board-dots"
      style={{ '--pitch': `${pitch}px`, '--zoom': zoom, transform: `translate(${left}px, ${top}px)` }}
    />
  );
}

/** Below this, a card is too small on the screen for even a name. */
const TILE_WORDS_ZOOM = 0.2;
/** Summaries are laid out again at each step, so a step is a tenth of the zoom rather than each turn of the wheel. */
const ZOOM_STEP = 1.1;

function ZoomWatch(): null {
  const board = useBoard();
  const { zoom } = useViewport();
  useLayoutEffect(() => {
    board.farZoom.value =
      zoom < READABLE_ZOOM ? ZOOM_STEP ** Math.floor(Math.log(zoom) / Math.log(ZOOM_STEP)) : undefined;
  }, [zoom]);
  return null;
}

function Flow(): JSX.Element {
  const board = useBoard();
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const hold = useCamera(board, frame);
  const [scene, selectedIds, driftedIds] = [
    board.shown.value,
    board.selectedIds.value,
    board.binding.driftedIds?.value,
  ];
  // A drag writes nothing until it ends.
  const [dragged, setDragged] = useState(NO_POSITIONS);
  const keep = useMemo(() => ({ nodes: createKeeper<FlowNode>(), edges: createKeeper<FlowEdge>() }), []);
  const [folded, farZoom] = [board.folded.value, board.farZoom.value];
  const resting = useMemo(() => {
    const [outline, tallies] = [board.outline.peek(), board.tallies.peek()];
    const tags = tagsOf(outline, folded);
    const tallyOf = (id: string): string =>
      tallies.get(id) ?? (driftedIds?.has(id) ? 'Page changed' : (tags.get(id) ?? ''));
    return flowNodesOf(keep.nodes, scene, outline, tallyOf);
  }, [scene, driftedIds]);
  const linkId = board.targetLinkId.value ?? board.selectedLinkId.value;
  const edges = useMemo(
    () => flowEdgesOf(keep.edges, scene, folded, selectedIds, linkId),
    [scene, selectedIds, linkId],
  );
  /** What bears on a selected claim whose links are folded. The other captures step back. */
  const bearerIds = useMemo(() => {
    const claimIds = new Set(
      folded.flatMap(({ toId }) => (selectedIds.has(toId) && !board.focused.peek() ? toId : [])),
    );
    return new Set([...claimIds].flatMap((id) => scene.plan.linksTo.get(id)?.map(({ fromId }) => fromId) ?? []));
  }, [scene, selectedIds]);
  const chosen = useMemo(
    () =>
      resting.map((node) => {
        if (selectedIds.has(node.id)) return { ...node, selected: true, ...(node.type === 'card' && { zIndex: 4 }) };
        return bearerIds.has(node.id) ? { ...node, className: 'bearer' } : node;
      }),
    [resting, bearerIds],
  );
  const nodes = useMemo(
    () =>
      chosen.map((node) =>
        dragged.has(node.id)
          ? { ...node, position: dragged.get(node.id) as Point, dragging: true, zIndex: node.type === 'card' ? 5 : -1 }
          : node,
      ),
    [chosen, dragged],
  );

  // Given as props, they would reach React Flow after the paint: a frame late, and at the cost of a second one.
  const { setNodes, setEdges } = useReactFlowStoreApi<FlowNode, FlowEdge>().optionsStore.getState();
  useLayoutEffect(() => setNodes(nodes), [nodes]);
  useLayoutEffect(() => setEdges(edges), [edges]);

  // React Flow renders every node again when one of these is a new function.
  const handlers = useMemo(() => {
    const onBoard = ({ position, parentId }: FlowNode): Point => {
      const { x = 0, y = 0 } = board.scene.peek().placed.get(parentId ?? '')?.box ?? {};
      return { x: position.x + x, y: position.y + y };
    };
    return {
      onNodesChange(changes: NodeChangeset<FlowNode>): void {
        const [moves, picks] = [changes.getByType('position'), changes.getByType('select')];
        if (moves.length > 0)
          setDragged(
            new Map(moves.flatMap(({ id, position, dragging }) => (position && dragging ? [[id, position]] : []))),
          );
        if (picks.length === 0) return;
        const ids = new Set(board.selectedIds.peek());
        for (const { id, selected } of picks) ids[selected ? 'add' : 'delete'](id);
        board.select(ids, ids.size > 0 ? undefined : board.selectedLinkId.peek());
      },
      onNodeDrag(_: unknown, node: FlowNode): void {
        if (node.data.card.node.kind === 'warrant')
          board.targetLinkId.value = linkForWarrant(board.scene.peek(), node.id, onBoard(node))?.id;
      },
      onNodeDragStop(_: unknown, __: FlowNode, moved: FlowNode[]): void {
        hold();
        board.targetLinkId.value = undefined;
        void board.edit((now) =>
          moveNodes(now, new Map(moved.map((node) => [node.id, onBoard(node)])), { dropped: true }),
        );
        setDragged(NO_POSITIONS);
      },
      /** A connector can end anywhere on a card, and not only on its handle. */
      onConnectEnd(event: MouseEvent | TouchEvent, { fromNode }: { fromNode: { id: string } | null }): void {
        const { clientX = 0, clientY = 0 } = ('changedTouches' in event ? event.changedTouches[0] : event) ?? {};
        const toId = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('.react-flow__node-card')
          ?.dataset.id;
        const [from, to] = [fromNode?.id, toId].map((id) => board.plan.peek().cards.get(id ?? ''));
        if (from && to && from !== to) connectDrawn(board, from, to);
      },
      onNodeDoubleClick: (_: unknown, { id }: FlowNode): void => board.write(id),
      onEdgeClick: (_: unknown, { data }: FlowEdge): void => board.select([], data?.stretch.link.id),
      onPaneClick: (): void => board.select([]),
      onMove: (event: unknown): void => void (event && hold()),
    };
  }, []);

  function onToolDrag(event: DragEvent): void {
    const kind = NODE_KINDS.find((each) => event.dataTransfer?.types.includes(dragTypeOf(each)));
    if (!kind) return;
    event.preventDefault();
    const point = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    board.targetLinkId.value = kind === 'warrant' && event.type === 'dragover' ? linkAt(board, point)?.id : undefined;
    if (event.type === 'drop') addAt(board, kind, point);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a click on the tool, or its number key, does what a drop does
    <div
      class="board-canvas"
      data-has-bearers={bearerIds.size > 0}
      data-distance={farZoom === undefined ? 'near' : farZoom < TILE_WORDS_ZOOM ? 'farthest' : 'far'}
      style={{ '--far-zoom': farZoom }}
      ref={frame}
      onDragOver={onToolDrag}
      onDrop={onToolDrag}
      onDragLeave={onToolDrag}
    >
      <Dots />
      <ZoomWatch />
      <ReactFlow<FlowNode, FlowEdge>
        {...handlers}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        connectionMode={ConnectionMode.Loose}
        zIndexMode="manual"
        minZoom={MIN_ZOOM}
        maxZoom={MAX_ZOOM}
        multiSelectionKeyCode={MULTI_SELECT_KEYS}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        nodesDraggable={!board.focused.value}
        edgesFocusable={false}
        connectOnClick={false}
        zoomOnDoubleClick={false}
        disableKeyboardA11y
        onlyRenderVisibleElements
        panOnScroll
      />
      <Minimap onMove={hold} />
    </div>
  );
}

export function Canvas(): JSX.Element {
  return (
    <ReactFlowProvider>
      <Flow />
    </ReactFlowProvider>
  );
}
