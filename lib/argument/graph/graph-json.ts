import type { Connection } from '@/lib/model/connection';
import type { Point } from '../point';
import type { ShownArgument } from './argument-scene';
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

/** In the order of the outline. A claim's evidence names captures among the graph's nodes. */
export function claimsJson({ claims }: ShownArgument, positions: Map<string, Point>): object[] {
  return claims.map(({ claim: { card, number, heading, parent }, ties }) => ({
    id: card.id,
    number,
    text: card.text,
    heading: heading?.text,
    parent_id: parent?.id,
    position: positions.get(card.id),
    evidence: ties.flatMap(({ point, to }) =>
      to === card && point.card.capture ? { capture_id: point.card.id, relation: point.role } : [],
    ),
  }));
}
