import { type BoardDocument, type BoardEdit, contentsOf, documentOf, drop, put } from '@/lib/argument/board/document';
import { linkRow } from '@/lib/argument/board/link-edits';
import { newNodeId } from '@/lib/argument/board/node-edits';
import { endsKey, linksOf } from '@/lib/argument/board/plan';
import { readTemplate, type Template } from '@/lib/argument/board/template';
import type { BoardNode } from '@/lib/model/board';
import type { Capture } from '@/lib/model/capture';
import type { Change } from '@/lib/model/change';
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
    const moved = { ...node, id, sessionId, between, sectionId: node.sectionId && idOf(node.sectionId) };
    changes.push(
      put('boardNodes', isForeign && capture && !document.captures.has(id) ? asTyped(moved, capture) : moved),
    );
  }

  const known = new Set(linksOf(document).flatMap((link) => (link.table === 'boardConnectors' ? [] : endsKey(link))));
  for (const link of linksOf(file).filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId))) {
    const ends = { fromId: idOf(link.fromId), toId: idOf(link.toId) };
    const isResearch =
      document.captures.has(ends.fromId) && (link.table === 'bearings' || document.captures.has(ends.toId));
    if (link.table !== 'boardConnectors' && (isResearch ? known.has(endsKey(ends)) : !isForeign)) continue;
    const table = isResearch ? link.table : 'boardConnectors';
    changes.push(linkRow(sessionId, { ...link, ...ends, table, id: isForeign ? newId('connector') : link.id }));
  }

  const kept = new Set(changes.map(({ table, id }) => `${table}/${id}`));
  const replaced = (['boardNodes', 'boardConnectors'] as const).flatMap((table) =>
    [...document[table].keys()].flatMap((id) =>
      kept.has(`${table}/${id}`) || document.captures.has(id) || document.claims.has(id) ? [] : drop(table, id),
    ),
  );
  // A capture that came since the file was saved keeps its node, and so its section must stay.
  const needed = new Set(
    [...document.boardNodes.values()].flatMap(({ id, sectionId }) =>
      document.captures.has(id) && !kept.has(`boardNodes/${id}`) ? sectionId : [],
    ),
  );
  return { label: 'Load board', changes: [...replaced.filter(({ id }) => !needed.has(id)), ...changes] };
}
