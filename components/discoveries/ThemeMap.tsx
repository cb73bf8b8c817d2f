import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Scene } from '@/lib/graph/scene';
import { type Drawing, GraphCanvas } from '../graph/canvas/GraphCanvas';

/** The arc that a theme needs for itself, its name and the label of an edge. */
const ARC = 250;

/** Themes are few, and on a circle no edge runs through one and none moves when the links change. */
function onCircle({ nodes }: Scene): Drawing['positions'] {
  const radius = Math.max(ARC / 2, (nodes.length * ARC) / (2 * Math.PI));
  const angle = (index: number): number => (2 * Math.PI * index) / nodes.length;
  return new Map(
    nodes.map(({ id }, index) => [id, { x: -radius * Math.cos(angle(index)), y: -radius * Math.sin(angle(index)) }]),
  );
}

export function ThemeMap({ scene, onPick }: { scene: Scene; onPick(themeId: string): void }): JSX.Element {
  const view = useMemo(() => ({}), [scene.nodes.length]);
  const drawing = useMemo(() => ({ scene, positions: onCircle(scene), view }), [JSON.stringify(scene)]);
  return (
    <div class="theme-map">
      <GraphCanvas
        view="Discoveries"
        label="Overview of themes"
        hint="Click a theme for its sources and links."
        drawing={drawing}
        onActivate={onPick}
      />
    </div>
  );
}
