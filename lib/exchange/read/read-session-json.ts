import type { z } from 'zod';
import type { BoardRows } from '@/lib/model/board';
import type { Capture } from '@/lib/model/capture';
import type { Bearing, Claim } from '@/lib/model/claim';
import { relationFromWord } from '@/lib/model/connection';
import { describeProblem, FIRST_FAULT, sessionIdSchema } from '@/lib/model/fields';
import { filedUnder, type Session } from '@/lib/model/filing';
import { type SessionContents, usedSourceIds } from '@/lib/model/session-contents';
import type { Source } from '@/lib/model/source';
import { originsOfTrust } from '@/lib/model/source-upgrade';
import { type Tagged, tagsProblem, withImportedTags } from '@/lib/model/tag';
import { fromCaptureJson, writtenCaptureSchema } from '@/lib/protocol/session/capture-json';
import { fromClaimJson } from '@/lib/protocol/session/claims-json';
import { SESSION_FORMAT_VERSION } from '@/lib/protocol/session/session-json';
import {
  connectorInFileSchema,
  nodeInFileSchema,
  writtenClaimSchema,
  writtenConnectionSchema,
  writtenFileSchema,
  writtenSourceSchema,
  writtenThemeSchema,
} from '@/lib/protocol/session/session-json-schema';
import { identityKeys } from '@/lib/sources/identity';
import { Refusal } from '@/lib/text/refusal';
import { ConnectionsBuilder } from './connections-builder';
import { FilingBuilder } from './filing-builder';

type WrittenFile = z.infer<typeof writtenFileSchema>;

function parseFile(value: unknown): WrittenFile {
  const { data: file, error } = writtenFileSchema.safeParse(value, FIRST_FAULT);
  if (error) throw new Refusal(`It is not session JSON: ${describeProblem(error)}`);
  const version = file.format_version ?? Number.parseInt(file.meta?.export_version ?? '', 10);
  if (version > SESSION_FORMAT_VERSION) throw new Refusal(`A newer ARGUS wrote it (format ${version}). Update ARGUS`);
  return file;
}

function toSession({ meta, ...file }: WrittenFile, readAt: string): Session {
  const writtenId = file.session_id ?? meta?.session_id ?? 'session_imported';
  const isOurs = sessionIdSchema.safeParse(writtenId).success;
  const updatedAt = file.last_updated ?? meta?.exported_at ?? file.created_at ?? readAt;
  return {
    id: isOurs ? writtenId : `session_${writtenId.replace(/[^\w-]/g, '_').slice(0, 100)}`,
    name: file.name || meta?.session_name || writtenId,
    createdAt: file.created_at ?? updatedAt,
    updatedAt,
    ...(!isOurs && { importedId: writtenId }),
  };
}

function toSource(written: z.infer<typeof writtenSourceSchema>, session: Session): Source {
  const {
    id,
    kind,
    cite_key: citeKey,
    former_keys: formerKeys,
    csl,
    urls,
    corrected,
    notices,
    trust,
    created_at: createdAt = session.createdAt,
  } = written;
  const seenAt = urls.length > 0 ? urls : [''];
  const keys = written.keys ?? seenAt.flatMap((url) => identityKeys({ kind, url, title: csl.title ?? '', csl }));
  const record = {
    id,
    kind,
    citeKey,
    ...(formerKeys && { formerKeys }),
    csl,
    urls,
    keys: [...new Set(keys)],
    createdAt,
  };
  const origins = written.origins ?? (trust === undefined ? undefined : originsOfTrust({ ...record, trust }));
  const standing = { ...(origins && { origins }), ...(corrected && { corrected }), ...(notices && { notices }) };
  return withImportedTags<Source>({ ...record, ...standing }, written.tags);
}

/**
 * Reads a session file or an export for a model, whoever wrote it. A bad row is left out and named in `skipped`.
 * `readAt` stands in where the file has no time at all.
 */
export function readSessionJson(value: unknown, readAt: string): { contents: SessionContents; skipped: string[] } {
  const file = parseFile(value);
  const session = toSession(file, readAt);
  const skipped: string[] = [];

  /** `take` returns why it cannot use a row. */
  function each<T>(
    kind: string,
    rows: unknown[] = [],
    schema: z.ZodType<T>,
    take: (row: T, number: number) => string | undefined,
  ): void {
    for (const [index, row] of rows.entries()) {
      const { data, error } = schema.safeParse(row, FIRST_FAULT);
      const cause = error ? describeProblem(error) : take(data, index + 1);
      const tooMuch = tagsProblem((data as Tagged | undefined)?.tags ?? []);
      if (cause) skipped.push(`${kind} ${index + 1}: ${cause}`);
      else if (tooMuch) skipped.push(`${kind} ${index + 1}, some tags only: ${tooMuch}`);
    }
  }

  const filing = new FilingBuilder(session.id);
  each('Theme', file.themes, writtenThemeSchema, ({ id, name, subtopics = [] }) => {
    filing.theme(name, id);
    for (const subtopic of subtopics) filing.place(name, subtopic.name);
    return undefined;
  });

  const sources = new Map<string, Source>();
  each('Source', file.sources, writtenSourceSchema, (source) => void sources.set(source.id, toSource(source, session)));

  const captures = new Map<string, Capture>();
  const listedPairs: [string, string][] = [];
  each('Capture', file.captures, writtenCaptureSchema, (written, number) => {
    const givenId = written.id ?? `cap_imported_${String(number).padStart(6, '0')}`;
    const holder = captures.get(givenId);
    if (holder?.text === written.text) return `it repeats ${givenId}`;
    const id = holder ? `${givenId.slice(0, 100)}_row${number}` : givenId;
    const place = filing.place(written.theme || 'Uncategorized', written.subtopic || 'General');
    const source_id = sources.get(written.source_id ?? '')?.id;
    captures.set(id, {
      ...fromCaptureJson(
        { ...written, id, source_id, timestamp: written.timestamp ?? session.createdAt },
        filedUnder(place),
      ),
      ...(holder && { importedId: givenId }),
    });
    for (const otherId of written.connections ?? []) listedPairs.push([id, otherId]);
  });

  const connections = new ConnectionsBuilder(session, captures);
  each('Connection', file.connections, writtenConnectionSchema, (written) =>
    connections.add({
      id: written.id,
      fromId: written.from_id,
      toId: written.to_id,
      createdAt: written.created_at,
      ...relationFromWord(written.relationship, written.label),
    }),
  );
  for (const [fromId, toId] of listedPairs) connections.ensure(fromId, toId);

  const claims = new Map<string, Claim>();
  const bearings = new Map<string, Bearing>();
  each('Claim', file.claims, writtenClaimSchema, (written, number) => {
    const id = written.id ?? `claim_imported_${String(number).padStart(6, '0')}`;
    if (claims.has(id)) return `it repeats ${id}`;
    const read = fromClaimJson({ ...written, id, source_id: sources.get(written.source_id ?? '')?.id }, session);
    claims.set(id, read.claim);
    for (const bearing of read.bearings) {
      if (captures.has(bearing.captureId)) bearings.set(bearing.id, bearing);
      else skipped.push(`Evidence of claim ${number}: there is no capture ${bearing.captureId}`);
    }
  });

  const board: BoardRows = { nodes: [], connectors: [] };
  const sessionId = session.id;
  each('Card', file.board?.nodes, nodeInFileSchema, (node) => void board.nodes.push({ ...node, sessionId }));
  each(
    'Connector',
    file.board?.connectors,
    connectorInFileSchema,
    (row) => void board.connectors.push({ ...row, sessionId }),
  );

  const research = { captures: [...captures.values()], claims: [...claims.values()] };
  const sourceIds = usedSourceIds(research);
  return {
    contents: {
      session,
      ...filing.build(),
      ...research,
      ...(file.board && { board }),
      bearings: [...bearings.values()],
      connections: connections.build(),
      // A file of sources alone is a bibliography.
      sources: [...sources.values()].filter(({ id }) => sourceIds.has(id) || file.captures.length === 0),
    },
    skipped,
  };
}
