import { pagesOf } from '@/lib/documents/kinds';
import type { BoardConnector, BoardNode } from '@/lib/model/board';
import type { Capture } from '@/lib/model/capture';
import type { Claim } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { MAX_ID_LENGTH } from '@/lib/model/limits';
import type { Source } from '@/lib/model/source';
import { oldestFirst } from '@/lib/model/time';
import { WEIGHT_WORDS } from '@/lib/model/weight';
import { authorYear, shownTitle } from '@/lib/sources/citation';
import { yearOf } from '@/lib/sources/dates';
import { noticeLabel } from '@/lib/sources/standing';
import { excerpt } from '@/lib/text/excerpt';
import type { BoardDocument } from './document';
import { CONNECTOR_COLOURS, type Colour, KINDS, WEIGHT_COLOURS } from './kinds';
import { ranked } from './rank';

/** A node with what it stands for. */
export interface Card {
  id: string;
  node: BoardNode;
  text: string;
  capture?: Capture;
  claim?: Claim;
  /** Of its capture, or of the passage that its claim was made from. */
  source?: Source;
  /** Its capture has been deleted. */
  stale: boolean;
  /** Its capture qualifies a claim, and is neither for nor against any. */
  onlyQualifies?: boolean;
}

/** A connector, whichever table holds it. */
export interface Link extends Omit<BoardConnector, 'sessionId'> {
  table: 'bearings' | 'connections' | 'boardConnectors';
}

/** What a board says, apart from where things lie. All of it is in the order that it was made. */
export interface Plan {
  document: BoardDocument;
  /** With the removed ones. */
  cards: Map<string, Card>;
  links: Link[];
  /** In the order of the outline. */
  linksTo: Map<string, Link[]>;
  /** The warrants that each link runs through. */
  warrants: Map<string, Card[]>;
}

/** A theme whose section has no more room goes on in a second, and so on. Each computer gives that the same id. */
export const continuationId = (themeId: string, part: number): string =>
  `${themeId.slice(0, MAX_ID_LENGTH - 10)}_part${part}`;

/** Of a theme's section, or one that continues it. */
export const themeIdOf = ({ id, kind, live }: BoardNode): string | undefined =>
  kind === 'section' && live ? id.replace(/_part\d+$/, '') : undefined;

function cardOf(document: BoardDocument, node: BoardNode): Card | undefined {
  const card = { id: node.id, node, text: node.fields.text ?? '', stale: false };
  if (node.kind === 'claim') {
    const claim = document.claims.get(node.id);
    return claim && { ...card, claim, source: document.sources.get(claim.sourceId ?? ''), text: claim.text };
  }
  if (!node.live) return card;
  if (node.kind === 'section') return { ...card, text: document.themes.get(themeIdOf(node) ?? '')?.name ?? card.text };
  const capture = document.captures.get(node.id) ?? document.deleted.get(node.id);
  const source = document.sources.get(capture?.sourceId ?? '');
  return { ...card, capture, source, text: capture?.text ?? '', stale: !document.captures.has(node.id) };
}

export function linksOf({ bearings, connections, boardConnectors }: BoardDocument): Link[] {
  return [
    ...[...bearings.values()].map(
      ({ id, captureId, claimId, relation, order, createdAt }): Link => ({
        table: 'bearings',
        id,
        fromId: captureId,
        toId: claimId,
        type: relation,
        order,
        createdAt,
      }),
    ),
    ...[...connections.values()].map((row): Link => ({ ...row, table: 'connections', type: row.relationship })),
    ...[...boardConnectors.values()].map((row): Link => ({ ...row, table: 'boardConnectors' })),
  ];
}

export const endsKey = ({ fromId, toId }: Pick<Link, 'fromId' | 'toId'>): string => `${fromId}\n${toId}`;

export function planOf(document: BoardDocument): Plan {
  const cards = new Map<string, Card>();
  for (const node of oldestFirst(document.boardNodes.values())) {
    const card = cardOf(document, node);
    if (card) cards.set(card.id, card);
  }
  // A capture that was attached to a claim while off the board is that claim's evidence all the same.
  const holds = ({ table }: Link, card?: Card): boolean => !!card && (table === 'bearings' || !card.node.removed);
  const links = oldestFirst(linksOf(document)).filter(
    (link) => holds(link, cards.get(link.fromId)) && holds(link, cards.get(link.toId)),
  );
  const bearings = links.filter(({ table }) => table === 'bearings');
  for (const [id, own] of groupBy(bearings, ({ fromId }) => fromId)) {
    const card = cards.get(id);
    if (card && own.every(({ type }) => type === 'qualifies')) card.onlyQualifies = true;
  }
  const byEnds = groupBy(
    [...cards.values()].filter(({ node }) => node.between && !node.removed),
    ({ node }) => node.between && endsKey(node.between),
  );
  const warrants = new Map(links.map((link) => [link.id, byEnds.get(endsKey(link)) ?? []]));
  return { document, cards, links, linksTo: groupBy(ranked(links), ({ toId }) => toId), warrants };
}

export const shownCards = ({ cards }: Plan): Card[] => [...cards.values()].filter(({ node }) => !node.removed);

/** A template's empty places and a deleted capture say nothing, so no check or export counts them. */
export const speaks = ({ text, capture, stale }: Card): boolean => !stale && (!!capture || /\S/.test(text));

/** Background, which the argument need not find a place for. */
export const isHighlight = ({ capture }: Card): boolean => capture?.weight === 'neutral';

export const isModelCard = ({ capture, node }: Card): boolean =>
  !!capture?.modelWritten || node.role === 'model-written';

export function cardName(card: Card, weightWords = WEIGHT_WORDS): string {
  const { node, capture, stale } = card;
  if (stale) return 'Deleted capture';
  if (isModelCard(card)) return 'Model-written';
  return capture ? weightWords[capture.weight] : (node.label ?? KINDS[node.kind].name);
}

/** On the board, a weight's name, shape or colour over a qualification would say that it takes a side. */
export const isQualification = (card: Card): boolean => !!card.onlyQualifies && !card.stale && !isModelCard(card);

export const cardHeading = (card: Card, weightWords = WEIGHT_WORDS): string =>
  isQualification(card) ? 'Qualification' : cardName(card, weightWords);

export function cardColour(card: Card): Colour {
  const { node, capture } = card;
  if (isQualification(card)) return CONNECTOR_COLOURS.qualifies;
  return capture ? WEIGHT_COLOURS[capture.weight] : KINDS[node.kind].colour;
}

export function cardWords(card: Card, length: number): string {
  const words = excerpt(card.text, length);
  if (card.capture?.kind === 'region') return words ? `Image: ${words}` : 'Image';
  if (themeIdOf(card.node) && themeIdOf(card.node) !== card.id) return `${words}, continued`;
  return words || (card.stale ? 'Its words are gone' : `Empty ${cardName(card).toLowerCase()}`);
}

/** Such as "Author et al., 2020". A year alone names nobody. */
export function cardByline({ capture, claim, source, node: { fields } }: Card): string {
  if (!capture && !claim) return [fields.authors, fields.year].filter(Boolean).join(', ');
  return source?.csl.author?.length || source?.csl.editor ? authorYear(source.csl) : '';
}

/** Where its words come from. A narrow card cuts it short, so the title comes last. */
export function cardFoot(card: Card): string {
  const { capture, claim, source, node } = card;
  const [seen, byline] = [capture ?? claim?.origin, cardByline(card)];
  const year = !byline && source && yearOf(source.csl);
  const parts = seen
    ? [noticeLabel(source)?.toUpperCase(), byline, pagesOf(seen), shownTitle(seen, source) || seen.url, year]
    : [byline, node.fields.page && `p. ${node.fields.page}`, node.fields.source];
  return excerpt(parts.filter(Boolean).join(' · '), 120);
}

export const linkWords = ({ type, label }: Pick<Link, 'type' | 'label'>): string =>
  type === 'custom' ? (label ?? 'related') : type;
