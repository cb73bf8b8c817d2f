import { useSignal } from '@preact/signals';
import cytoscape, { type Core, type NodeSingular } from 'cytoscape';
import { Maximize, Spline, ZoomIn, ZoomOut } from 'lucide-preact';
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { ActionButtons } from '@/components/ui/ActionButtons';
import { IconButton } from '@/components/ui/Button';
import type { GraphScene } from '@/lib/argument/graph/scene';
import type { Point } from '@/lib/argument/point';
import { dragLink } from '../connections/drag-link';
import { bringIntoView, drawScene, fitLegibly, fitView, followZoom, zoomBy } from './draw-scene';
import { followDrags } from './follow-drags';
import { keyAction, type NodeActions, ZOOM_STEP } from './keyboard';
import { inWindow, nodeSurface } from './node-surface';
import { GRAPH_SHORTCUTS } from './shortcuts';
import { readTheme, stylesheet } from './theme';
import './canvas.css';

export interface DrawnGraph {
  scene: GraphScene;
  positions: Map<string, Point>;
  /** Each new object fits the view to that node, or to all. Otherwise the view stays where the user left it. */
  view: { fitId?: string };
}

interface Props extends NodeActions {
  /** The name under which the palette lists its tools. */
  view: string;
  label: string;
  /** The caption while no node is pointed at. */
  hint: string;
  drawing?: DrawnGraph;
  /** The items that `canLink` have a link handle. Points are in the window. */
  onLink?(fromId: string, toId: string, at: Point): void;
  canLink?(id: string): boolean;
  /** A single click on an item. */
  onTap?(id: string): void;
  onEdge?(id: string, at: Point): void;
  /** More buttons beside those for zoom. */
  tools?(graph: Core): ComponentChildren;
}

function handleStyle(node: NodeSingular): { left: string; top: string } {
  const { x, y } = node.renderedPosition();
  return { left: `${x + node.renderedWidth() / 2 + 2}px`, top: `${y - 14}px` };
}

/** Cytoscape in an element, in the tokens' colours as they change between light and dark. */
function useCytoscape(container: RefObject<HTMLElement | null>): Core | undefined {
  const made = useSignal<Core | undefined>(undefined);
  useLayoutEffect(() => {
    const graph = cytoscape({
      container: container.current,
      style: stylesheet(readTheme()),
      minZoom: 0.04,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    graph.on('zoom', () => followZoom(graph));
    const dark = matchMedia('(prefers-color-scheme: dark)');
    dark.onchange = () => graph.style(stylesheet(readTheme()));
    made.value = graph;
    return () => {
      dark.onchange = null;
      graph.destroy();
    };
  }, []);
  return made.value;
}

/** Draws any scene, with zoom, pan, drag and keys. It knows nothing of captures or the library. */
export function GraphCanvas(props: Props): JSX.Element {
  const { view, label, hint, drawing, tools, onLink, canLink, onConnect, onFile } = props;
  const latest = useRef(props);
  latest.current = props;
  const helpId = useId();
  const container = useRef<HTMLDivElement>(null);
  const graph = useCytoscape(container);
  const currentId = useSignal('');
  const isGrabbing = useSignal(false);
  const repaints = useSignal(0);
  const found = graph?.getElementById(currentId.value);
  const current = found?.nonempty() ? found : undefined;

  useLayoutEffect(() => {
    if (!graph) return;
    graph.on('mouseover tapstart', 'node:childless', ({ target }) => (currentId.value = target.id()));
    graph.on('tap', ({ target }) => (currentId.value = target === graph ? '' : target.id()));
    graph.on('tapstart', () => container.current?.focus());
    graph.on('dbltap', 'node', ({ target }) => latest.current.onActivate(target.id()));
    graph.on('onetap', 'node[kind="closed"], node[?isFolded]', ({ target }) => latest.current.onActivate(target.id()));
    graph.on('tap', 'node[kind="item"]', ({ target }) => latest.current.onTap?.(target.id()));
    graph.on('drag free', ({ type }) => (isGrabbing.value = type === 'drag'));
    followDrags(graph, () => latest.current);
    graph.on('onetap', 'edge[^bundled]', ({ target, renderedPosition }) =>
      latest.current.onEdge?.(target.id(), inWindow(graph, renderedPosition)),
    );
    graph.on('viewport', () => (repaints.value += 1));
  }, [graph]);

  useLayoutEffect(() => {
    const groupId = graph?.getElementById(currentId.value).data('parent');
    if (graph && drawing) drawScene(graph, drawing.scene, drawing.positions, readTheme().font);
    // A claim's ring gives way to its evidence, and the keys go on from there.
    if (groupId && graph?.getElementById(currentId.value).empty() && graph.getElementById(groupId).data('isFrameless'))
      currentId.value = groupId;
    const inside = graph?.getElementById(currentId.value).descendants(':childless');
    if (inside?.nonempty()) currentId.value = inside.first().id();
    repaints.value += 1;
  }, [graph, drawing]);

  useLayoutEffect(() => {
    if (graph && drawing) fitLegibly(graph.resize(), drawing.view.fitId);
  }, [graph, drawing?.view]);

  useLayoutEffect(() => {
    graph?.elements('.current').removeClass('current');
    current?.union(current.connectedEdges()).addClass('current');
  }, [currentId.value, repaints.value]);

  function onKeyDown(event: KeyboardEvent): void {
    if (!graph || event.ctrlKey || event.metaKey || event.altKey) return;
    const goTo = (node: NodeSingular): void => {
      currentId.value = node.id();
      bringIntoView(graph, node);
    };
    const action = keyAction(event, graph, current, { ...props, goTo });
    if (action) event.preventDefault();
    action?.();
  }

  const isClaim = (id: string): boolean => graph?.getElementById(id).data('kind') === 'claim';

  function startLink(event: PointerEvent): void {
    if (!graph || !current) return;
    const isTarget = (node: NodeSingular): boolean => isClaim(node.id()) || !!canLink?.(node.id());
    const drop = (toId: string, at: Point): void =>
      isClaim(toId) ? onFile?.(current.id(), toId, { leavesItsClaim: false }) : onLink?.(current.id(), toId, at);
    dragLink(event, nodeSurface(graph, current, isTarget, drop));
  }

  return (
    <div class="graph-frame">
      <div class="graph-stage">
        <div
          ref={container}
          class="graph-canvas"
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
          tabIndex={0}
          aria-label={label}
          aria-describedby={helpId}
          aria-busy={!drawing}
          onKeyDown={onKeyDown}
        />
        {current && canLink?.(current.id()) && !current.data('isBare') && !isGrabbing.value && (
          <IconButton
            icon={Spline}
            class="link-handle"
            label="Connect"
            title="Drag to another capture or a claim to connect, or click to search for one"
            style={handleStyle(current)}
            onPointerDown={startLink}
            onClick={() => onConnect?.(current.id())}
          />
        )}
      </div>
      <div class="graph-foot row wrap">
        <p class="graph-caption small quiet" dir="auto" aria-live="polite">
          {current?.data('description') ?? hint}
        </p>
        {graph && drawing && (
          <div class="graph-tools">
            <ActionButtons
              view={view}
              actions={[
                { label: 'Zoom in', icon: ZoomIn, run: () => zoomBy(graph, ZOOM_STEP) },
                { label: 'Zoom out', icon: ZoomOut, run: () => zoomBy(graph, 1 / ZOOM_STEP) },
                { label: 'Show all', icon: Maximize, run: () => fitView(graph) },
              ]}
            />
            {tools?.(graph)}
          </div>
        )}
      </div>
      <p id={helpId} hidden>
        {GRAPH_SHORTCUTS.map(([does, ...chords]) => `${does}: ${chords.join(', ')}. `)}
      </p>
    </div>
  );
}
