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
import { CARD, GAP } from '@/lib/argument/board/geometry';
import { moveNodes } from '@/lib/argument/board/node-edits';
import { linkUnder } from '@/lib/argument/board/scene';
import type { Point } from '@/lib/argument/point';
import { NODE_KINDS } from '@/lib/model/board';
import { addAt, cardAround, connectDrawn } from './actions';
import { dragTypeOf } from './BoardTools';
import { useBoard } from './board-state';
import { FlowConnector } from './FlowConnector';
import { CardNode, SectionNode } from './FlowNodes';
import { createKeeper, type FlowEdge, type FlowNode, flowEdgesOf, flowNodesOf } from './flow-elements';
import { Minimap } from './Minimap';
import { MAX_ZOOM, MIN_ZOOM, useCamera } from './use-camera';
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

function Flow(): JSX.Element {
  const board = useBoard();
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const hold = useCamera(board, frame);
  const [scene, selectedIds, driftedIds] = [
    board.scene.value,
    board.selectedIds.value,
    board.binding.driftedIds?.value,
  ];
  // A drag writes nothing until it ends.
  const [dragged, setDragged] = useState(NO_POSITIONS);
  const keep = useMemo(() => ({ nodes: createKeeper<FlowNode>(), edges: createKeeper<FlowEdge>() }), []);
  const folded = board.folded.value;
  const resting = useMemo(
    () => flowNodesOf(keep.nodes, scene, board.tallies.peek(), folded, driftedIds),
    [scene, driftedIds],
  );
  const linkId = board.targetLinkId.value ?? board.selectedLinkId.value;
  const edges = useMemo(
    () => flowEdgesOf(keep.edges, scene, folded, selectedIds, linkId),
    [scene, selectedIds, linkId],
  );
  /** What bears on a selected claim whose links are folded. The other captures step back. */
  const bearerIds = useMemo(() => {
    const claimIds = new Set(folded.flatMap(({ toId }) => (selectedIds.has(toId) ? toId : [])));
    return new Set([...claimIds].flatMap((id) => scene.plan.linksTo.get(id)?.map(({ fromId }) => fromId) ?? []));
  }, [scene, selectedIds]);
  const chosen = useMemo(
    () =>
      resting.map((node) => {
        if (selectedIds.has(node.id)) return { ...node, selected: true, ...(node.type === 'card' && { zIndex: 3 }) };
        return bearerIds.has(node.id) ? { ...node, className: 'bearer' } : node;
      }),
    [resting, bearerIds],
  );
  const nodes = useMemo(
    () =>
      chosen.map((node) =>
        dragged.has(node.id)
          ? { ...node, position: dragged.get(node.id) as Point, dragging: true, zIndex: node.type === 'card' ? 4 : -1 }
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
          board.targetLinkId.value = linkUnder(board.scene.peek(), { ...onBoard(node), ...CARD }, node.id)?.id;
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
      onEdgeClick: (_: unknown, { data }: FlowEdge): void => board.select([], data?.linkId),
      onPaneClick: (): void => board.select([]),
      onMove: (event: unknown): void => void (event && hold()),
    };
  }, []);

  function onToolDrag(event: DragEvent): void {
    const kind = NODE_KINDS.find((each) => event.dataTransfer?.types.includes(dragTypeOf(each)));
    if (!kind) return;
    event.preventDefault();
    const point = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    board.targetLinkId.value =
      kind === 'warrant' && event.type === 'dragover' ? linkUnder(scene, cardAround(point))?.id : undefined;
    if (event.type === 'drop') addAt(board, kind, point);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a click on the tool, or its number key, does what a drop does
    <div
      class="board-canvas"
      data-has-bearers={bearerIds.size > 0}
      ref={frame}
      onDragOver={onToolDrag}
      onDrop={onToolDrag}
      onDragLeave={onToolDrag}
    >
      <Dots />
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
