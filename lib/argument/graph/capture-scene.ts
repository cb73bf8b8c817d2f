import type { Capture } from '@/lib/model/capture';
import { type Connection, relationWords } from '@/lib/model/connection';
import { groupBy } from '@/lib/model/group-by';
import type { PlacedNode } from '@/lib/model/placement';
import type { Source } from '@/lib/model/source';
import { WEIGHT_WORDS, WEIGHTS } from '@/lib/model/weight';
import { authorYear } from '@/lib/sources/citation';
import { counted, excerpt } from '@/lib/text/excerpt';
import type { Group } from './groups';
import type { GraphScene, ItemNode, SceneEdge, SceneNode } from './scene';

export interface CaptureScene extends GraphScene {
  /** For each node, what its placement refers to. */
  subjects: Map<string, PlacedNode>;
  /** It is laid out afresh as it changes, except for what the user has moved. */
  keepsOnlyMoves?: boolean;
}

const SHAPES = { green: 'ellipse', orange: 'triangle', red: 'rectangle', neutral: 'diamond' } as const;

const LINES: Record<Connection['relationship'], Pick<SceneEdge, 'tone' | 'line'>> = {
  supports: { tone: 'green', line: 'solid' },
  contradicts: { tone: 'red', line: 'dashed' },
  extends: { tone: 'accent', line: 'solid' },
  'see also': { tone: 'neutral', line: 'dotted' },
  custom: { tone: 'neutral', line: 'solid' },
};

const [MIN_DIAMETER, MAX_DIAMETER] = [44, 104];

/** With every pair of closed groups joined, the lines would say nothing. The heaviest are drawn. */
const MAX_BUNDLES = 40;

/** Its author and year. What a model wrote is marked as that instead. */
export function citedAs({ modelWritten }: Capture, source: Source | undefined): string | undefined {
  return modelWritten ? 'Model-written' : (source && authorYear(source.csl)) || undefined;
}

export function captureNode(capture: Capture, parent: string, source: Source | undefined): ItemNode {
  const { id, kind, text, title, weight } = capture;
  const [cited, words] = [citedAs(capture, source), excerpt(text || title, 240)];
  const label = excerpt(cited ? `${cited}: ${words}` : words, 90);
  const description = `${WEIGHT_WORDS[weight]}${cited ? ` (${cited})` : ''}: ${words}`;
  const look = { tone: weight, shape: SHAPES[weight], isHollow: weight === 'neutral', isRegion: kind === 'region' };
  return {
    id,
    parent,
    kind: 'item',
    label,
    shortLabel: capture.modelWritten ? undefined : excerpt(words, 40),
    description,
    ...look,
  };
}

function closedNode({ id, name, captures }: Group, parent: string | undefined, largest: number): SceneNode {
  const count = captures.length;
  const byWeight = groupBy(captures, ({ weight }) => weight);
  const tally = WEIGHTS.map((tone) => ({ tone, held: byWeight.get(tone)?.length ?? 0 })).filter(({ held }) => held > 0);
  const weights = tally.map(({ tone, held }) => `${WEIGHT_WORDS[tone]} ${held}`).join(', ');
  return {
    id,
    parent,
    kind: 'closed',
    label: name,
    description: `${name}, closed: ${counted(count, 'capture')}. ${weights}`,
    count,
    diameter: Math.round(MIN_DIAMETER + (MAX_DIAMETER - MIN_DIAMETER) * Math.sqrt(count / largest)),
    shares: tally.map(({ tone, held }) => ({ tone, share: held / count })),
  };
}

/** `shownAs` gives the node that stands for each capture. */
export function connectionEdges(connections: Connection[], shownAs: Map<string, string>): SceneEdge[] {
  const edges: SceneEdge[] = [];
  const bundles = new Map<string, SceneEdge & { bundled: number }>();
  for (const connection of connections) {
    const { id, fromId, toId, relationship } = connection;
    const [source, target] = [shownAs.get(fromId), shownAs.get(toId)];
    if (!source || !target || source === target) continue;
    if (source === fromId && target === toId) {
      edges.push({ id, source, target, label: excerpt(relationWords(connection), 30), ...LINES[relationship] });
    } else {
      const pair = [source, target].sort().join(' ');
      const bundled = (bundles.get(pair)?.bundled ?? 0) + 1;
      bundles.set(pair, { id: pair, source, target, bundled, label: counted(bundled, 'connection'), ...LINES.custom });
    }
  }
  return [...edges, ...[...bundles.values()].sort((a, b) => b.bundled - a.bundled).slice(0, MAX_BUNDLES)];
}

export function captureScene(
  themes: Group[],
  connections: Connection[],
  isOpen: Map<string, boolean>,
  sources?: ReadonlyMap<string, Source>,
): CaptureScene {
  const nodes: SceneNode[] = [];
  const subjects = new Map<string, PlacedNode>();
  const shownAs = new Map<string, string>();
  const largestClosed = (groups: Group[]): number =>
    Math.max(
      50,
      ...groups.map((group) => (isOpen.get(group.id) ? largestClosed(group.groups) : group.captures.length)),
    );
  const largest = largestClosed(themes);

  function add(group: Group, parent?: string): void {
    const { id, name, captures, groups } = group;
    subjects.set(id, { id, ...group.filedAs });
    if (!isOpen.get(id)) {
      nodes.push(closedNode(group, parent, largest));
      for (const capture of captures) shownAs.set(capture.id, id);
      return;
    }
    nodes.push({
      id,
      parent,
      kind: 'open',
      label: name,
      description: `${name}: ${counted(captures.length, 'capture')}. Double-click to close.`,
    });
    for (const inner of groups) add(inner, id);
    for (const capture of groups.length === 0 ? captures : []) {
      nodes.push(captureNode(capture, id, sources?.get(capture.sourceId ?? '')));
      shownAs.set(capture.id, capture.id);
      subjects.set(capture.id, { id: capture.id, captureId: capture.id, subtopicId: capture.subtopicId });
    }
  }

  for (const theme of themes) add(theme);
  return { nodes, edges: connectionEdges(connections, shownAs), subjects };
}
