import { CONNECTOR_TYPES, type ConnectorType } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import { bearingId, CLAIM_RELATIONS, type ClaimRelation, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { RELATIONSHIPS, relationFromWord } from '@/lib/model/connection';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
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

export function linkRow(sessionId: string, { table, id, fromId, toId, type, label, createdAt }: Link): Change {
  const row = { id, sessionId, createdAt };
  const ends = { captureId: fromId, claimId: toId };
  if (table === 'bearings')
    return put(table, { ...row, ...ends, id: bearingId(ends), relation: type as ClaimRelation });
  if (table === 'connections') return put(table, { ...row, fromId, toId, ...relationFromWord(type, label) });
  return put(table, { ...row, fromId, toId, type, label });
}

/** Evidence bears on a claim whichever way the connector was drawn. Drawing it again changes its type. */
export function connectCards(plan: Plan, start: Card, end: Card, typed: Typed): BoardEdit {
  if (start === end) throw new Refusal('A node cannot be connected to itself.');
  if (start.stale || end.stale) throw new Refusal('That capture has been deleted. Restore it from the trash first.');
  const table = tableFor(start, end);
  const isBackwards = start.claim && (end.node.kind === 'evidence' || end.node.kind === 'counter');
  const [fromId, toId] = isBackwards ? [end.id, start.id] : [start.id, end.id];
  const isAlike = (link: Link): boolean =>
    table !== 'connections' || (link.type === typed.type && link.label === typed.label);
  const known = plan.linksTo.get(toId)?.find((link) => link.fromId === fromId && isAlike(link));
  const id = known?.id ?? newId(table === 'connections' ? 'conn' : 'connector');
  const link = { table, id, fromId, toId, createdAt: known?.createdAt ?? now(), ...typed };
  return { label: 'Connect', changes: [linkRow(plan.document.session.id, link)] };
}

export function retypeLink({ document }: Plan, link: Link, { type, label }: Typed): BoardEdit {
  return { label: 'Change connector', changes: [linkRow(document.session.id, { ...link, type, label })] };
}

export function removeLinks(links: Link[]): BoardEdit {
  return {
    label: `Remove ${counted(links.length, 'connector')}`,
    changes: links.map(({ table, id }) => drop(table, id)),
  };
}
