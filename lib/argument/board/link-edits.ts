import { CONNECTOR_TYPES, type ConnectorType } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import { bearingId, CLAIM_RELATIONS, type ClaimRelation, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { RELATIONSHIPS, relationFromWord } from '@/lib/model/connection';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { isEmptyPlace, relationThrough } from './argument';
import { type BoardEdit, drop, put } from './document';
import type { Card, Link, Plan } from './plan';

export type Typed = Pick<Link, 'type' | 'label'>;

const isCapture = ({ node }: Card): boolean => node.kind === 'evidence' && !!node.live;

/** A connector is the row that its two ends call for, so it is the same row wherever it was made. */
export function tableFor(from: Card, to: Card): Link['table'] {
  if ((isCapture(from) && to.claim) || (from.claim && isCapture(to))) return 'bearings';
  return isCapture(from) && isCapture(to) ? 'connections' : 'boardConnectors';
}

export const TYPES_OF_TABLE: Record<Link['table'], readonly ConnectorType[]> = {
  bearings: CLAIM_RELATIONS,
  connections: RELATIONSHIPS,
  boardConnectors: [...new Set([...CLAIM_RELATIONS, ...CONNECTOR_TYPES])],
};

export function likelyType(from: Card, to: Card): ConnectorType {
  const { capture } = from.claim ? to : from;
  if (capture && tableFor(from, to) === 'bearings') return RELATION_OF_WEIGHT[capture.weight];
  if (from.node.kind === 'counter' || to.node.kind === 'counter') return 'rebuts';
  return from.node.kind === 'question' || from.node.kind === 'gap' ? 'see also' : 'supports';
}

export function linkRow(sessionId: string, { table, id, fromId, toId, type, label, order, createdAt }: Link): Change {
  const row = { id, sessionId, createdAt };
  const ends = { captureId: fromId, claimId: toId };
  if (table === 'bearings')
    return put(table, { ...row, ...ends, id: bearingId(ends), relation: type as ClaimRelation, order });
  if (table === 'connections') return put(table, { ...row, fromId, toId, ...relationFromWord(type, label) });
  return put(table, { ...row, fromId, toId, type, label, order });
}

/** The link from one card to another. If there is one already, it is that one with this type. */
export function linkBetween(plan: Plan, from: Card, to: Card, typed: Typed): Link {
  const table = tableFor(from, to);
  const isAlike = (link: Link): boolean =>
    table !== 'connections' || (link.type === typed.type && link.label === typed.label);
  const known = plan.linksTo.get(to.id)?.find((link) => link.fromId === from.id && isAlike(link));
  const ends = { captureId: from.id, claimId: to.id };
  const id = table === 'bearings' ? bearingId(ends) : newId(table === 'connections' ? 'conn' : 'connector');
  return { id, createdAt: now(), ...known, table, fromId: from.id, toId: to.id, label: undefined, ...typed };
}

/** A capture that fills an empty place of a template bears on the place's claim, in the feed and the tallies too. */
function bearingsThrough(plan: Plan, capture: Card, place: Card, { type }: Typed): Link[] {
  if (!isCapture(capture) || !isEmptyPlace(place)) return [];
  return plan.links.flatMap((link) => {
    const claim = link.fromId === place.id ? plan.cards.get(link.toId) : undefined;
    const relation = relationThrough(place, type, link.type);
    return claim?.claim && relation ? linkBetween(plan, capture, claim, { type: relation }) : [];
  });
}

/** Evidence bears on a claim, and fills an empty place, whichever way the connector was drawn. */
export function connectCards(plan: Plan, start: Card, end: Card, typed: Typed): BoardEdit {
  if (start === end) throw new Refusal('A card cannot be connected to itself.');
  if (start.stale || end.stale) throw new Refusal('That capture has been deleted. Restore it from the trash first.');
  const isBackwards = start.claim
    ? end.node.kind === 'evidence' || end.node.kind === 'counter'
    : !!start.node.label && isEmptyPlace(start) && isCapture(end);
  const [from, to] = isBackwards ? [end, start] : [start, end];
  const links = [linkBetween(plan, from, to, typed), ...bearingsThrough(plan, from, to, typed)];
  return { label: 'Connect', changes: links.map((link) => linkRow(plan.document.session.id, link)) };
}

export function retypeLink(plan: Plan, link: Link, { type, label }: Typed): BoardEdit {
  const [from, to] = [plan.cards.get(link.fromId), plan.cards.get(link.toId)];
  const links = [
    { ...link, type, label },
    ...(from && to && !from.stale ? bearingsThrough(plan, from, to, { type }) : []),
  ];
  return { label: 'Change connector', changes: links.map((each) => linkRow(plan.document.session.id, each)) };
}

export function removeLinks(links: Link[]): BoardEdit {
  return {
    label: `Remove ${counted(links.length, 'connector')}`,
    changes: links.map(({ table, id }) => drop(table, id)),
  };
}
