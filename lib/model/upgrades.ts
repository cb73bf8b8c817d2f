// The one chain of upgrades. A row goes through it wherever it comes from: the database, the mirror or a backup.

import { type Bearing, bearingId } from './claim';
import { locateCapture, locateClaim, locateHeldCapture, locatePassage } from './locator-upgrade';
import { isImportedId, nameOrigins } from './source-upgrade';
import type { TableName } from './tables';

/** A row as an earlier version stored it. A step spells out the old shape, since today's types no longer have it. */
export type EarlierRow = Record<string, unknown> & { id: string };

/** A held capture is no research yet, but it is the user's work, and has the shape of a quote. */
export type UpgradedTable = TableName | 'currentCaptures';

/** What one version changed. Each function is pure, and gives the very same object for a row that is upgraded already. */
interface Upgrade {
  to: number;
  rows: Partial<Record<UpgradedTable, (row: EarlierRow) => EarlierRow>>;
}

/** A changed cite key left `corrected` empty. */
function markCurated(source: EarlierRow): EarlierRow {
  const isCurated = source.corrected !== undefined || isImportedId(source.id);
  return isCurated && !source.curated ? { ...source, curated: true } : source;
}

/** A bearing's id now follows from its ends, which `withOwnId` sees to. */
function keepExportedId(bearing: EarlierRow): EarlierRow {
  return bearing.exportedId || bearing.id === bearingId(bearing as Bearing)
    ? bearing
    : { ...bearing, exportedId: bearing.id };
}

/** In the order of their versions. A version with no step only added optional fields or tables. */
const UPGRADES: Upgrade[] = [
  {
    to: 3,
    rows: {
      captures: locateCapture,
      claims: locateClaim,
      passages: locatePassage,
      currentCaptures: locateHeldCapture,
      sources: markCurated,
      bearings: keepExportedId,
    },
  },
  { to: 4, rows: { sources: nameOrigins } },
];

/** Of the database, the mirror, backups and the link alike. */
export const SCHEMA_VERSION = 6;

/** The tables that have a step after this version. */
export function upgradedTables(from: number): Set<string> {
  return new Set(UPGRADES.flatMap(({ to, rows }) => (to > from ? Object.keys(rows) : [])));
}

export function upgradeRow(table: UpgradedTable, row: EarlierRow, from: number): EarlierRow {
  return UPGRADES.reduce(
    (old, { to, rows }) => (to > from && Object.hasOwn(rows, table) && rows[table]?.(old)) || old,
    row,
  );
}

/** It takes any value, since a file is upgraded before it is checked. */
export function upgradeChange<Value>(change: Value, from: number): Value {
  const { table, row } = change as { table: UpgradedTable; row?: EarlierRow | null };
  const upgraded = typeof row?.id === 'string' ? upgradeRow(table, row, from) : row;
  return upgraded === row ? change : { ...change, row: upgraded };
}
