import { z } from 'zod';
import { boardConnectorSchema, boardNodeSchema } from '@/lib/model/board';
import { describeProblem, FIRST_FAULT, idSchema, nameSchema } from '@/lib/model/fields';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { parseJson } from '@/lib/text/parse-json';
import { Refusal } from '@/lib/text/refusal';
import type { Point } from '../point';
import { type BoardEdit, put } from './document';
import { roomsOf, spotClearOf } from './free-space';
import { AISLE, boundsOf, CARD, GAP, padded } from './geometry';
import { changeNode, newNodeId, nodeRows } from './node-edits';
import type { Card } from './plan';
import { ranked } from './rank';
import { type BoardScene, type Placed, sectionWidth } from './scene';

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
    standsAlone: true,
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
      .array(
        boardConnectorSchema
          .pick({ type: true, label: true, order: true })
          .extend({ fromId: idSchema, toId: idSchema }),
      )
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
type TemplateNode = Template['nodes'][number];

export function readTemplate(text: string): Template {
  const { data, error } = templateSchema.safeParse(parseJson(text), FIRST_FAULT);
  if (error) throw new Refusal(`It is not a template: ${describeProblem(error)}`);
  return data;
}

/** The claim that a template is built round, if it is nothing but one claim and that claim's cards. */
export function soleClaimOf({ nodes }: Template): TemplateNode | undefined {
  const [claim, ...others] = nodes.filter(({ kind }) => kind === 'claim' || kind === 'section');
  return claim?.kind === 'claim' && others.length === 0 ? claim : undefined;
}

type Placer = (node: TemplateNode) => Point;

function leftOfAll(scene: BoardScene, nodes: TemplateNode[]): Placer {
  const taken = boundsOf([...roomsOf(scene).values()]);
  const own = boundsOf(
    nodes.flatMap(({ sectionId, kind, x, y, width }) =>
      sectionId ? [] : { ...CARD, x, y, ...(kind === 'section' && { width: width ?? sectionWidth(2) }) },
    ),
  );
  return ({ x, y }) => ({ x: x + taken.x - AISLE - own.width - own.x, y: y + taken.y - own.y });
}

/** Each card lies as near as it can to where the template has it beside its own claim. */
function around(scene: BoardScene, claim: Card, own: TemplateNode): Placer {
  // With room for the connectors between them.
  const taken = [...roomsOf(scene).values()].map((room) => padded(room, GAP));
  const { box } = scene.placed.get(claim.id) as Placed;
  return ({ x, y }) => {
    const point = spotClearOf(taken, { ...CARD, x: box.x + x - own.x, y: box.y + y - own.y });
    taken.push(padded({ ...point, ...CARD }, GAP));
    return point;
  };
}

/** Adds a template left of all that is there, or round a `claim`, which takes the place of its sole one and stays put. */
export function applyTemplate(scene: BoardScene, template: Template, claim?: Card): BoardEdit {
  const { name, nodes, connectors } = template;
  const sessionId = scene.plan.document.session.id;
  const replaced = claim && soleClaimOf(template);
  const ids = new Map(nodes.map((node) => [node.id, claim && node === replaced ? claim.id : newNodeId(node.kind)]));
  const renamed = ({ fromId, toId }: { fromId: string; toId: string }): { fromId: string; toId: string } => ({
    fromId: ids.get(fromId) as string,
    toId: ids.get(toId) as string,
  });
  const place = replaced ? around(scene, claim, replaced) : leftOfAll(scene, nodes);
  const changes = nodes.flatMap((node) =>
    claim && node === replaced
      ? changeNode(claim.node, { role: node.role ?? claim.node.role })
      : nodeRows({
          ...node,
          ...(node.sectionId ? { sectionId: ids.get(node.sectionId) } : place(node)),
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
  if (own.length === 0) throw new Refusal('A template holds the cards that you add yourself, and there are none yet.');
  const ids = new Set(own.map(({ card }) => card.id));
  const isInside = (ends?: { fromId: string; toId: string }): boolean =>
    !!ends && ids.has(ends.fromId) && ids.has(ends.toId);
  const nodes = own.map(({ card: { node, text }, box }) => ({
    ...node,
    ...(!ids.has(node.sectionId ?? '') && { x: box.x, y: box.y, sectionId: undefined }),
    fields: { ...node.fields, text },
    between: isInside(node.between) ? node.between : undefined,
  }));
  // New rows stand in the order that they are made in. That of connectors also says which claim a sub-claim is under.
  const links = plan.links.filter(isInside);
  const orders = new Map(ranked(links).map(({ id }, index) => [id, index]));
  const connectors = links.map((link) => ({ ...link, order: orders.get(link.id) }));
  return readTemplate(JSON.stringify({ name, nodes: ranked(nodes), connectors }));
}
