import type { Connection } from '@/lib/model/connection';
import type { Point } from '../point';
import type { Group } from './groups';

/** Every capture of the graph, also those in closed groups, which have no position. The names are the session JSON's. */
export function graphJson(themes: Group[], connections: Connection[], positions: Map<string, Point>): object {
  const nodes = themes.flatMap((theme) =>
    theme.groups.flatMap((subtopic) =>
      subtopic.captures.map(({ id, kind, text, weight, url, title, modelWritten }) => ({
        id,
        kind,
        text,
        weight,
        theme: theme.name,
        subtopic: subtopic.name,
        source_url: url,
        source_title: title,
        model_written: modelWritten,
        position: positions.get(id),
      })),
    ),
  );
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = connections
    .filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId))
    .map(({ fromId, toId, relationship, label }) => ({ from_id: fromId, to_id: toId, relationship, label }));
  return { nodes, edges };
}
