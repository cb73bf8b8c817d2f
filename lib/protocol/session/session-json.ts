import type { Connection } from '@/lib/model/connection';
import { type Filing, subtopicsOf } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Csl, Source } from '@/lib/model/source';
import { exportedKeysOf } from '@/lib/model/source';
import { oldestFirst, toJsonTime } from '@/lib/model/time';
import { type CanvasJson, toCanvasJson } from './board-json';
import { type CaptureJson, toCaptureJson } from './capture-json';
import { type ClaimJson, toClaimJson } from './claims-json';

export const SESSION_FORMAT_VERSION = 1;

export interface ThemeJson {
  id: string;
  name: string;
  subtopics: string[];
}

export interface ConnectionJson extends Pick<Connection, 'id' | 'relationship' | 'label'> {
  from_id: string;
  to_id: string;
  created_at: string;
}

export interface SourceJson
  extends Pick<Source, 'id' | 'kind' | 'urls' | 'keys' | 'corrected' | 'origins' | 'notices' | 'tags'> {
  cite_key: string;
  former_keys?: string[];
  csl: Csl;
  created_at: string;
}

export interface SessionJson {
  format_version: number;
  session_id: string;
  name: string;
  created_at: string;
  last_updated: string;
  themes: ThemeJson[];
  captures: CaptureJson[];
  connections: ConnectionJson[];
  sources: SourceJson[];
  claims: ClaimJson[];
  board?: CanvasJson;
}

export function toThemesJson(filing: Filing): ThemeJson[] {
  return filing.themes.map(({ id, name }) => ({
    id,
    name,
    subtopics: subtopicsOf(filing, id).map((subtopic) => subtopic.name),
  }));
}

export function toConnectionJson({ id, fromId, toId, relationship, label, createdAt }: Connection): ConnectionJson {
  return { id, from_id: fromId, to_id: toId, relationship, ...(label && { label }), created_at: toJsonTime(createdAt) };
}

export function toSourceJson(source: Source): SourceJson {
  const { id, kind, citeKey, csl, urls, keys, corrected, origins, notices, tags, createdAt } = source;
  const formerKeys = exportedKeysOf(source);
  const citeKeys = { cite_key: citeKey, ...(formerKeys.length > 0 && { former_keys: formerKeys }) };
  const standing = { ...(corrected && { corrected }), ...(origins && { origins }), ...(notices && { notices }) };
  return {
    id,
    kind,
    ...citeKeys,
    csl,
    urls,
    keys,
    ...standing,
    ...(tags && { tags }),
    created_at: toJsonTime(createdAt),
  };
}

export function toSessionJson(contents: SessionContents): SessionJson {
  const { session, themes, subtopics } = contents;
  const names = new Map([...themes, ...subtopics].map(({ id, name }) => [id, name]));
  const touching = new Map<string, Connection[]>(contents.captures.map(({ id }) => [id, []]));
  for (const connection of contents.connections) {
    touching.get(connection.fromId)?.push(connection);
    touching.get(connection.toId)?.push(connection);
  }
  const bearings = groupBy(contents.bearings, ({ claimId }) => claimId);
  return {
    format_version: SESSION_FORMAT_VERSION,
    session_id: session.id,
    name: session.name,
    created_at: toJsonTime(session.createdAt),
    last_updated: toJsonTime(session.updatedAt),
    themes: toThemesJson(contents),
    captures: oldestFirst(contents.captures).map((capture) =>
      toCaptureJson(capture, (id) => names.get(id), touching.get(capture.id) ?? []),
    ),
    connections: oldestFirst(contents.connections).map(toConnectionJson),
    sources: oldestFirst(contents.sources).map(toSourceJson),
    claims: oldestFirst(contents.claims).map((claim) => toClaimJson(claim, bearings.get(claim.id) ?? [])),
    ...(contents.board?.nodes[0] && { board: toCanvasJson(contents.board) }),
  };
}
