import type { z } from 'zod';

import { exchangeSchema } from './answer';

import { boardConnectorSchema, boardNodeSchema } from './board';

import { captureSchema } from './capture';
import { bearingSchema, claimSchema } from './claim';
import { connectionSchema } from './connection';
import { positionSchema, sessionSchema, subtopicSchema, themeSchema } from './filing';
import { imageSchema } from './image';
import { privateNoteSchema } from './note';
import { filedSourceSchema, passageSchema } from './passage';
import { placementSchema } from './placement';
import { libraryProxySchema, sourceSchema } from './source';

/**
 * The tables of research, each after those that it refers to. A table listed here is validated, undoable,
 * trashed, mirrored and backed up with no further code.
 */
export const ROW_SCHEMAS = {
  sessions: sessionSchema,
  themes: themeSchema,
  subtopics: subtopicSchema,
  position: positionSchema,
  proxies: libraryProxySchema,
  sources: sourceSchema,
  captures: captureSchema,
  connections: connectionSchema,
  claims: claimSchema,
  bearings: bearingSchema,
  boardNodes: boardNodeSchema,
  boardConnectors: boardConnectorSchema,
  privateNotes: privateNoteSchema,
  images: imageSchema,
  placements: placementSchema,
  filedSources: filedSourceSchema,
  passages: passageSchema,
  exchanges: exchangeSchema,
};

export type TableName = keyof typeof ROW_SCHEMAS;
export type Rows = { [T in TableName]: z.infer<(typeof ROW_SCHEMAS)[T]> };

export const TABLE_NAMES = Object.keys(ROW_SCHEMAS) as TableName[];

export interface Reference {
  table: TableName;
  /**
   * Either way, a row goes to the trash with what it refers to. They differ on the way back: a row brings
   * along what it is `within`, and waits in the trash for what it is `about`.
   */
  tie: 'within' | 'about';
}

const within = (table: TableName): Reference => ({ table, tie: 'within' });
const about = (table: TableName): Reference => ({ table, tie: 'about' });

/** Each of these fields needs an index in the store. */
export const REFERENCES: { [T in TableName]: { [Field in keyof Rows[T]]?: Reference } } = {
  sessions: {},
  themes: { sessionId: within('sessions') },
  subtopics: { themeId: within('themes') },
  position: {},
  proxies: {},
  sources: {},
  captures: { subtopicId: within('subtopics'), sourceId: within('sources') },
  connections: { fromId: about('captures'), toId: about('captures') },
  images: { captureId: about('captures') },
  claims: { sessionId: within('sessions'), sourceId: within('sources') },
  bearings: { captureId: about('captures'), claimId: about('claims') },
  boardNodes: { sessionId: about('sessions') },
  boardConnectors: { sessionId: about('sessions') },
  privateNotes: { captureId: about('captures'), sourceId: about('sources') },
  placements: { captureId: about('captures'), subtopicId: about('subtopics'), themeId: about('themes') },
  exchanges: { themeId: within('themes') },
  filedSources: { themeId: within('themes'), sourceId: within('sources') },
  passages: { filedSourceId: within('filedSources'), sourceId: within('sources') },
};

export interface Referent extends Reference {
  id: string;
}

/** The rows that this row refers to. */
export function referentsOf(table: TableName, row: object): Referent[] {
  return Object.entries(REFERENCES[table]).flatMap(([field, reference]) => {
    const id = (row as Record<string, unknown>)[field];
    return typeof id === 'string' ? [{ ...reference, id }] : [];
  });
}

/** The fields, in any table, that refer to rows of this table. */
export function referrersOf(target: TableName): (Reference & { field: string })[] {
  return TABLE_NAMES.flatMap((table) =>
    Object.entries(REFERENCES[table])
      .filter(([, reference]) => reference.table === target)
      .map(([field, { tie }]) => ({ table, field, tie })),
  );
}
