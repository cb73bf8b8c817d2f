import type { Theme } from '@/lib/model/filing';
import type { Discovery } from '@/lib/model/suggestion';
import { counted } from '@/lib/text/excerpt';
import type { GraphScene, SceneEdge } from './scene';

const [MIN_DIAMETER, MAX_DIAMETER] = [44, 110];

const LOOKS = {
  connection: { tone: 'accent', line: 'solid' },
  suggestion: { tone: 'accent', line: 'dashed' },
  candidate: { tone: 'neutral', line: 'dotted' },
} as const;

/** Themes by size, with an edge for each kind of link between two. A link that a model turned down has none. */
export function themeScene(
  themes: Theme[],
  counts: Map<string, number>,
  connected: [string, string][],
  discoveries: Discovery[],
): GraphScene {
  const largest = Math.max(1, ...counts.values());
  const nodes = themes.flatMap(({ id, name }) => {
    const count = counts.get(id) ?? 0;
    const diameter = Math.round(MIN_DIAMETER + (MAX_DIAMETER - MIN_DIAMETER) * Math.sqrt(count / largest));
    const shares = [{ tone: 'accent' as const, share: 1 }];
    return count > 0
      ? {
          id,
          kind: 'closed' as const,
          label: name,
          description: `${name}: ${counted(count, 'item')}`,
          count,
          diameter,
          shares,
        }
      : [];
  });
  const endsOf = (wanted: Discovery[]): string[][] => wanted.map(({ from, to }) => [from.themeId, to.themeId]);
  const links = {
    connection: connected,
    suggestion: endsOf(discoveries.filter(({ judgement }) => judgement?.verdict === 'genuine')),
    candidate: endsOf(discoveries.filter(({ judgement }) => !judgement)),
  };
  const edges = new Map<string, SceneEdge & { count: number }>();
  for (const kind of Object.keys(LOOKS) as (keyof typeof LOOKS)[]) {
    for (const ends of links[kind]) {
      const [source = '', target = ''] = ends.toSorted();
      if (source === target || !ends.every((id) => counts.get(id))) continue;
      const id = `${kind} ${source} ${target}`;
      const count = (edges.get(id)?.count ?? 0) + 1;
      edges.set(id, { id, source, target, count, label: counted(count, kind), isMutual: true, ...LOOKS[kind] });
    }
  }
  return { nodes, edges: [...edges.values()] };
}
