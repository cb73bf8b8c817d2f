import {
  applyChanges,
  type BoardDocument,
  type BoardEdit,
  contentsOf,
  documentOf,
  drop,
  put,
} from '@/lib/argument/board/document';
import { roomsOf } from '@/lib/argument/board/free-space';
import { AISLE, boundsOf, overlap, type Rectangle } from '@/lib/argument/board/geometry';
import { linkRow } from '@/lib/argument/board/link-edits';
import { changeNode, moveToSection, newNodeId } from '@/lib/argument/board/node-edits';
import { endsKey, linksOf, planOf } from '@/lib/argument/board/plan';
import { placeInOrder } from '@/lib/argument/board/rank';
import { type BoardScene, sceneOf, sectionsOf } from '@/lib/argument/board/scene';
import { readTemplate, type Template } from '@/lib/argument/board/template';
import type { BoardNode } from '@/lib/model/board';
import type { Capture } from '@/lib/model/capture';
import type { Change } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { newId } from '@/lib/model/ids';
import { locatorFields } from '@/lib/model/locator-fields';
import type { SessionContents } from '@/lib/model/session-contents';
import { now } from '@/lib/model/time';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { parseJson, withoutFence } from '@/lib/text/parse-json';
import { Refusal } from '@/lib/text/refusal';
import { BOARD_FORMAT } from '../read/imported';
import { readSessionJson } from '../read/read-session-json';

/** Session JSON with its canvas, so whatever reads a session reads this too. */
export function writeBoardFile(document: BoardDocument): string {
  return `${JSON.stringify({ format: BOARD_FORMAT, ...toSessionJson(contentsOf(document)) }, null, 2)}\n`;
}

export type BoardFile =
  { is: 'template'; template: Template } | { is: 'board' | 'session'; contents: SessionContents; skipped: string[] };

/** Any file that a board takes. A board file replaces a canvas, so it is refused unless all of it can be read. */
export function readBoardFile(written: string): BoardFile {
  const text = withoutFence(written);
  const file: object = Object(parseJson(text));
  if ('nodes' in file) return { is: 'template', template: readTemplate(text) };
  const { contents, skipped } = readSessionJson(file, now());
  if (!('format' in file) || file.format !== BOARD_FORMAT) return { is: 'session', contents, skipped };
  if (skipped[0]) throw new Refusal(skipped[0]);
  return { is: 'board', contents, skipped };
}

/** In a session that lacks its capture, a node keeps the words as typed evidence. */
function asTyped(node: BoardNode, { text, title, url, locator, modelWritten }: Capture): BoardNode {
  const { page, pageLabel } = locatorFields(locator);
  const fields = { ...node.fields, text, source: title, url, page: pageLabel ?? String(page ?? '') };
  return { ...node, live: undefined, fields, ...(modelWritten && { role: 'model-written', label: 'Model-written' }) };
}

/** The id that each node of a file takes. From another session it takes a new one, since a library's ids are unique. */
function idsFor(document: BoardDocument, file: BoardDocument): Map<string, string> {
  const sameness = ({ createdAt, text }: { createdAt: string; text: string }): string => createdAt + text;
  const duplicates = new Map(
    [...document.captures.values(), ...document.claims.values()].map((row) => [sameness(row), row.id]),
  );
  const themes = new Map([...document.themes.values()].map(({ id, name }) => [name, id]));
  const idFor = ({ id, kind }: BoardNode): string => {
    if (file.session.id === document.session.id) return id;
    const [row, theme] = [file.captures.get(id) ?? file.claims.get(id), file.themes.get(id)];
    return (row && duplicates.get(sameness(row))) ?? (theme && themes.get(theme.name)) ?? newNodeId(kind);
  };
  return new Map([...file.boardNodes.values()].map((node) => [node.id, idFor(node)]));
}

/**
 * The changes that keep the loaded cards clear of those that stay: the loaded ones go right of them, and where both have
 * a section, those that stay take its free places.
 */
function sideBySide(document: BoardDocument, loadedIds: Set<string>): Change[] {
  const moves: Change[] = [];
  const sceneNow = (): BoardScene => sceneOf(planOf(applyChanges(document, moves)));
  const guests = sectionsOf(sceneNow())
    .filter(({ card }) => loadedIds.has(card.id))
    .map(({ card, members }) => ({ sectionId: card.id, cards: members.filter(({ id }) => !loadedIds.has(id)) }))
    .filter(({ cards }) => cards.length > 0);
  // They are off the board until their section has found its place.
  moves.push(...guests.flatMap(({ cards }) => cards.map(({ node }) => changeNode(node, { removed: true }))));

  const rooms = [...roomsOf(sceneNow())];
  const [loaded = [], staying = []] = [true, false].map((is) => rooms.filter(([id]) => loadedIds.has(id) === is));
  if (staying.some(([, room]) => loaded.some(([, other]) => overlap(room, other)))) {
    const [from, beside] = [loaded, staying].map((group) => boundsOf(group.map(([, room]) => room))) as [
      Rectangle,
      Rectangle,
    ];
    for (const [id, { x, y }] of loaded) {
      const place = { x: x - from.x + beside.x + beside.width + AISLE, y: y - from.y + beside.y };
      moves.push(changeNode(document.boardNodes.get(id) as BoardNode, place));
    }
  }
  for (const { sectionId, cards } of guests) {
    const scene = sceneNow();
    moves.push(...moveToSection(scene, cards, scene.placed.get(sectionId)).changes);
  }
  return moves;
}

/**
 * What a file knows nothing of, and so cannot replace: the captures and claims that it lacks, the cards that were typed
 * about those, and their connectors and sections.
 */
function idsThatStay(document: BoardDocument, loadedIds: Set<string>): Set<string> {
  const { cards, links, linksTo, warrants } = planOf(document);
  const linksFrom = groupBy(links, ({ fromId }) => fromId);
  const isResearch = (id: string): boolean => document.captures.has(id) || document.claims.has(id);
  const staying = new Set([...document.boardNodes.keys()].filter((id) => isResearch(id) && !loadedIds.has(id)));
  const others = new Set<string>();
  for (const id of staying) {
    for (const link of [...(linksTo.get(id) ?? []), ...(linksFrom.get(id) ?? [])]) {
      others.add(link.id);
      const tied = [link.fromId, link.toId, ...(warrants.get(link.id) ?? []).map((warrant) => warrant.id)];
      for (const other of tied) if (!loadedIds.has(other)) staying.add(other);
    }
    const sectionId = cards.get(id)?.node.sectionId;
    if (sectionId) others.add(sectionId);
  }
  return new Set([...staying, ...others]);
}

/** Clears the canvas for the rows that are `loaded`. Words that those lack wait among the removed cards. */
function makeWay(document: BoardDocument, loaded: Change[]): Change[] {
  const nodes = loaded.flatMap((change) => (change.table === 'boardNodes' && change.row) || []);
  const kept = idsThatStay(document, new Set(nodes.map(({ id }) => id)));
  for (const { id } of loaded) kept.add(id);
  const words = new Set(nodes.flatMap(({ fields }) => Object.values(fields)));
  const hasOwnWords = ({ kind, fields }: BoardNode): boolean =>
    kind !== 'section' && Object.values(fields).some((text) => text.trim() && !words.has(text));
  return [
    ...[...document.boardNodes.values()]
      // The card of a claim in the trash is out of sight, and waits for it.
      .filter(({ id, kind }) => !kept.has(id) && kind !== 'claim')
      .map((node) => (hasOwnWords(node) ? changeNode(node, { removed: true }) : drop('boardNodes', node.id))),
    ...[...document.boardConnectors.keys()].filter((id) => !kept.has(id)).map((id) => drop('boardConnectors', id)),
  ];
}

/** As with a claim's wording, what the session has written about its own captures and claims stands. */
function ownWordsOn({ captures, claims, boardNodes }: BoardDocument, id: string): BoardNode['fields'] {
  const fields = captures.has(id) || claims.has(id) ? boardNodes.get(id)?.fields : undefined;
  return Object.fromEntries(Object.entries(fields ?? {}).filter(([, text]) => text.trim()));
}

/** Replaces the canvas, and adds the claims and relations that the session lacks. It deletes no research. */
export function loadBoard(document: BoardDocument, contents: SessionContents): BoardEdit {
  const file = documentOf(contents);
  const sessionId = document.session.id;
  const ids = idsFor(document, file);
  const idOf = (id: string): string => ids.get(id) ?? id;
  const isForeign = file.session.id !== sessionId;
  const changes: Change[] = [];

  for (const node of file.boardNodes.values()) {
    const [id, claim, capture] = [idOf(node.id), file.claims.get(node.id), file.captures.get(node.id)];
    const sourceId = document.sources.get(claim?.sourceId ?? '')?.id;
    if (claim && !document.claims.has(id)) changes.push(put('claims', { ...claim, id, sessionId, sourceId }));
    const between = node.between && { fromId: idOf(node.between.fromId), toId: idOf(node.between.toId) };
    const fields = { ...node.fields, ...ownWordsOn(document, id) };
    const moved = { ...node, id, sessionId, fields, between, sectionId: node.sectionId && idOf(node.sectionId) };
    changes.push(
      put('boardNodes', isForeign && capture && !document.captures.has(id) ? asTyped(moved, capture) : moved),
    );
  }

  const research = linksOf(document).filter(({ table }) => table !== 'boardConnectors');
  const known = new Map(research.map((link) => [endsKey(link), link]));
  for (const link of linksOf(file).filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId))) {
    const ends = { fromId: idOf(link.fromId), toId: idOf(link.toId) };
    const isResearch =
      document.captures.has(ends.fromId) && (link.table === 'bearings' || document.captures.has(ends.toId));
    const present = isResearch ? known.get(endsKey(ends)) : undefined;
    // The session's own relation stands, but its place in the outline is the board's to say.
    if (present?.table === 'bearings' && placeInOrder(link) !== placeInOrder(present))
      changes.push(linkRow(sessionId, { ...present, order: placeInOrder(link) }));
    if (link.table !== 'boardConnectors' && (isResearch ? present : !isForeign)) continue;
    const table = isResearch ? link.table : 'boardConnectors';
    changes.push(linkRow(sessionId, { ...link, ...ends, table, id: isForeign ? newId('connector') : link.id }));
  }

  const loading = [...makeWay(document, changes), ...changes];
  const moves = sideBySide(applyChanges(document, loading), new Set(ids.values()));
  // Of two changes to one row, the later stands.
  const byRow = new Map([...loading, ...moves].map((change) => [`${change.table}/${change.id}`, change]));
  return { label: 'Load board', changes: [...byRow.values()] };
}
