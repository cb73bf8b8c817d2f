import { z } from 'zod';
import { boardConnectorSchema, boardNodeSchema } from '@/lib/model/board';
import { describeProblem, FIRST_FAULT, idSchema, nameSchema } from '@/lib/model/fields';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { parseJson } from '@/lib/text/parse-json';
import { Refusal } from '@/lib/text/refusal';
import { type BoardEdit, put } from './document';
import { AISLE, boundsOf, CARD } from './geometry';
import { newNodeId, nodeRows } from './node-edits';
import { type BoardScene, sectionWidth } from './scene';

const MAX_NODES = 2000;

const nodeSchema = boardNodeSchema
  .pick({
    id: true,
    kind: true,
    x: true,
    y: true,
    sectionId: true,
    role: true,
    label: true,
    hint: true,
    between: true,
    width: true,
    height: true,
  })
  .extend({ fields: boardNodeSchema.shape.fields.default({}) });

export const templateSchema = z
  .object({
    name: nameSchema,
    description: z.string().max(1000).default(''),
    /** It has a button of its own on the board. */
    featured: z.boolean().optional(),
    nodes: z.array(nodeSchema).min(1).max(MAX_NODES),
    connectors: z
      .array(boardConnectorSchema.pick({ type: true, label: true }).extend({ fromId: idSchema, toId: idSchema }))
      .max(5 * MAX_NODES)
      .default([]),
  })
  .superRefine(({ nodes, connectors }, context) => {
    const ids = new Set(nodes.map(({ id }) => id));
    if (ids.size < nodes.length) context.addIssue('two nodes have one id');
    const ends = [...connectors, ...nodes.flatMap(({ between }) => between ?? [])].flatMap(({ fromId, toId }) => [
      fromId,
      toId,
    ]);
    const unknown = [...ends, ...nodes.flatMap(({ sectionId }) => sectionId ?? [])].find((id) => !ids.has(id));
    if (unknown) context.addIssue(`there is no node "${unknown}"`);
  });
export type Template = z.infer<typeof templateSchema>;

export function readTemplate(text: string): Template {
  const { data, error } = templateSchema.safeParse(parseJson(text), FIRST_FAULT);
  if (error) throw new Refusal(`It is not a template: ${describeProblem(error)}`);
  return data;
}

/** Adds a template left of all that is there. */
export function applyTemplate({ plan, placed }: BoardScene, { name, nodes, connectors }: Template): BoardEdit {
  const sessionId = plan.document.session.id;
  const ids = new Map(nodes.map(({ id, kind }) => [id, newNodeId(kind)]));
  const renamed = ({ fromId, toId }: { fromId: string; toId: string }): { fromId: string; toId: string } => ({
    fromId: ids.get(fromId) as string,
    toId: ids.get(toId) as string,
  });
  const taken = boundsOf([...placed.values()].map(({ room }) => room));
  const own = boundsOf(
    nodes.flatMap(({ sectionId, kind, x, y, width }) =>
      sectionId ? [] : { ...CARD, x, y, ...(kind === 'section' && { width: width ?? sectionWidth(2) }) },
    ),
  );
  const shift = { x: taken.x - AISLE - own.width - own.x, y: taken.y - own.y };
  const changes = nodes.flatMap((node) =>
    nodeRows({
      ...node,
      ...(node.sectionId ? { sectionId: ids.get(node.sectionId) } : { x: node.x + shift.x, y: node.y + shift.y }),
      id: ids.get(node.id) as string,
      between: node.between && renamed(node.between),
      sessionId,
      createdAt: now(),
    }),
  );
  for (const connector of connectors) {
    changes.push(
      put('boardConnectors', {
        ...connector,
        ...renamed(connector),
        id: newId('connector'),
        sessionId,
        createdAt: now(),
      }),
    );
  }
  return { label: `Add ${name}`, changes };
}

/** The user's own nodes, or those of them that are chosen. A template holds no captures. */
export function templateOf({ placed, plan }: BoardScene, name: string, chosenIds: ReadonlySet<string>): Template {
  const own = [...placed.values()].filter(
    ({ card, section }) =>
      !card.node.live && (chosenIds.size === 0 || chosenIds.has(card.id) || chosenIds.has(section?.card.id ?? '')),
  );
  if (own.length === 0) throw new Refusal('A template holds the nodes that you add yourself, and there are none yet.');
  const ids = new Set(own.map(({ card }) => card.id));
  const isInside = (ends?: { fromId: string; toId: string }): boolean =>
    !!ends && ids.has(ends.fromId) && ids.has(ends.toId);
  const nodes = own.map(({ card: { node, text }, box }) => ({
    ...node,
    ...(!ids.has(node.sectionId ?? '') && { x: box.x, y: box.y, sectionId: undefined }),
    fields: { ...node.fields, text },
    between: isInside(node.between) ? node.between : undefined,
  }));
  return readTemplate(JSON.stringify({ name, nodes, connectors: plan.links.filter(isInside) }));
}
