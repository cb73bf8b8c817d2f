// The one chain of upgrades. A row goes through it wherever it comes from: the database, the mirror or a backup.

import type { Change } from './change';
import { locateCapture, locateClaim, locateHeldCapture, locatePassage } from './locator-upgrade';
import type { TableName } from './tables';

/** A row as an earlier version stored it. A step spells out the old shape, since today's types no longer have it. */
export type EarlierRow = Record<string, unknown> & { id: string };

/** A held capture is no research yet, but it is the user's work, and has the shape of a quote. */
export type UpgradedTable = TableName | 'currentCaptures';

/** What one version changed. Each function is pure, and gives the same row on every computer. */
interface Upgrade {
  to: number;
  rows: Partial<Record<UpgradedTable, (row: EarlierRow) => EarlierRow>>;
}

/** In the order of their versions. A version with no step only added optional fields or tables. */
const UPGRADES: Upgrade[] = [
  {
    to: 3,
    rows: { captures: locateCapture, claims: locateClaim, passages: locatePassage, currentCaptures: locateHeldCapture },
  },
];

/** Of the database, the mirror, backups and the link alike. */
export const SCHEMA_VERSION = 3;

/** The same object where no step changes the table. */
export function upgradeRow(table: UpgradedTable, row: EarlierRow, from: number): EarlierRow {
  return UPGRADES.reduce((old, { to, rows }) => (to > from ? (rows[table]?.(old) ?? old) : old), row);
}

/** A step may give a row a new id. */
export function upgradeChange(change: Change, from: number): Change {
  const row = change.row && upgradeRow(change.table, change.row, from);
  return !row || row === change.row ? change : ({ ...change, id: row.id, row } as Change);
}
