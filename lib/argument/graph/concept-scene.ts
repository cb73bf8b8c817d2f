import type { ConceptGraph } from '@/lib/model/critique/concepts';
import { groupBy } from '@/lib/model/group-by';
import { excerpt } from '@/lib/text/excerpt';
import type { Point } from '../point';
import { type GraphScene, LABELS } from './scene';

const COLUMN_WIDTH = LABELS.item.width + 8;
const ROW_HEIGHT = 104;

export function conceptScene({ concepts, relations }: ConceptGraph): GraphScene {
  return {
    nodes: concepts.map(({ id, name, words }) => ({
      id,
      kind: 'item',
      label: name,
      description: `${name}: “${excerpt(words, 120)}”`,
      tone: 'accent',
      shape: 'ellipse',
      isHollow: true,
    })),
    edges: relations.map(({ from, to, label }) => ({
      id: `${from}\n${to}`,
      source: from,
      target: to,
      label,
      tone: 'neutral',
      line: 'solid',
    })),
  };
}

/** Every edge points down. A layer is ordered by where its parents are, and wraps where it has more than `columns`. */
export function layeredPositions({ concepts, relations }: ConceptGraph, columns: number): Map<string, Point> {
  const incoming = groupBy(relations, ({ to }) => to);
  const parentsOf = (id: string): string[] => incoming.get(id)?.map(({ from }) => from) ?? [];
  const depths = new Map<string, number>();
  function depthOf(id: string): number {
    const depth = depths.get(id) ?? Math.max(-1, ...parentsOf(id).map(depthOf)) + 1;
    depths.set(id, depth);
    return depth;
  }

  const positions = new Map<string, Point>();
  const pull = (id: string): number =>
    parentsOf(id).reduce((sum, parent, _, { length }) => sum + (positions.get(parent)?.x ?? 0) / length, 0);
  const layers = [...groupBy(concepts, ({ id }) => depthOf(id))].sort(([a], [b]) => a - b);
  let y = 0;
  for (const [, layer] of layers) {
    for (let first = 0; first < layer.length; first += columns, y += ROW_HEIGHT) {
      const row = layer.slice(first, first + columns).sort((a, b) => pull(a.id) - pull(b.id));
      for (const [column, { id }] of row.entries())
        positions.set(id, { x: (column - (row.length - 1) / 2) * COLUMN_WIDTH, y });
    }
  }
  return positions;
}
