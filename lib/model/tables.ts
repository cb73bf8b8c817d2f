import type { z } from 'zod';

import { exchangeSchema } from './answer';

import { boardConnectorSchema, boardNodeSchema } from './board';

import { captureSchema } from './capture';
import { bearingSchema, claimSchema } from './claim';
import { connectionSchema } from './connection';
import { copySchema, keptTextSchema } from './copy';
import { positionSchema, sessionSchema, subtopicSchema, themeSchema } from './filing';
import { imageSchema } from './image';
import { privateNoteSchema } from './note';
import { filedSourceSchema, passageSchema } from './passage';
import { placementSchema } from './placement';
import { libraryProxySchema, sourceSchema } from './source';

/**
 * The tables of research, each after those that it refers to. The compiler then asks for a new one's rules and indexes,
 * and with those it is validated, undoable, trashed, mirrored and backed up.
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
  copies: copySchema,
  texts: keptTextSchema,
  placements: placementSchema,
  filedSources: filedSourceSchema,
  passages: passageSchema,
  exchanges: exchangeSchema,
};

export type TableName = keyof typeof ROW_SCHEMAS;
export type Rows = { [T in TableName]: z.infer<(typeof ROW_SCHEMAS)[T]> };

export const TABLE_NAMES = Object.keys(ROW_SCHEMAS) as TableName[];
