// The evidence matrix: what each source says of each claim, read from the outline.
//
//                  1. Naps help   1.1. Short naps suffice
//   Elm, 2021      Against (1)
//   Oak, 2019      For (2)        Both (1 for, 1 against)

import { CLAIM_RELATIONS, type ClaimRelation } from '@/lib/model/claim';
import type { Source } from '@/lib/model/source';
import { authorYear } from '@/lib/sources/citation';
import { isEvidence } from './argument';
import type { Outline, OutlineClaim } from './outline';
import type { Card } from './plan';
import { createWorkFinder, type Work } from './works';

export type MatrixCell = Record<ClaimRelation, Card[]>;

export interface MatrixRow {
  key: string;
  /** The last row, of evidence that names no source, has none. */
  work?: Work;
  source?: Source;
  /** Such as "Oak & Elm, 2019", or else the title. */
  name: string;
  /** By claim id. */
  cells: Map<string, MatrixCell>;
}

export interface MatrixColumn {
  id: string;
  claim: OutlineClaim;
  /** How many sources are on each side. One can be on several. */
  sources: Record<ClaimRelation, number>;
  /** No other source supports it, and no other claim. */
  restsOnOne: boolean;
  /** One source is for it, and another against. */
  isDisputed: boolean;
}

export interface Matrix {
  columns: MatrixColumn[];
  /** Only those that bear on a claim. */
  rows: MatrixRow[];
}

export const SIDE_WORDS: Record<ClaimRelation, string> = {
  supports: 'for',
  qualifies: 'qualifying',
  rebuts: 'against',
};

export const STANCE_WORDS = { supports: 'For', qualifies: 'Qualifies', rebuts: 'Against', both: 'Both' } as const;

/** A qualification beside a side does not change that side. */
export function stanceOf({ supports, rebuts }: MatrixCell): keyof typeof STANCE_WORDS {
  if (supports.length > 0) return rebuts.length > 0 ? 'both' : 'supports';
  return rebuts.length > 0 ? 'rebuts' : 'qualifies';
}

/** The two sides first, where a narrow cell cannot cut them off. */
export const relationsIn = (cell: MatrixCell): ClaimRelation[] =>
  (['supports', 'rebuts', 'qualifies'] as const).filter((relation) => cell[relation].length > 0);

/** Such as "2", or "2 for, 1 against" where the stance alone does not say what is counted. */
export function countsIn(cell: MatrixCell): string {
  const relations = relationsIn(cell);
  const countOf = (relation: ClaimRelation): string =>
    relations.length > 1 ? `${cell[relation].length} ${SIDE_WORDS[relation]}` : `${cell[relation].length}`;
  return relations.map(countOf).join(', ');
}

function emptyRow(work: Work | undefined, source: Source | undefined): MatrixRow {
  if (!work) return { key: '', name: 'No source', cells: new Map() };
  const authors = source ? authorYear({ ...source.csl, issued: undefined }) : work.authors?.trim();
  const name = [authors || work.title, work.year?.trim()].filter(Boolean).join(', ');
  return { key: work.key, work, source, name, cells: new Map() };
}

export function matrixOf({ plan, claims }: Outline): Matrix {
  const workOf = createWorkFinder(plan.document);
  const rows = new Map<string, MatrixRow>();

  function columnOf(claim: OutlineClaim): MatrixColumn {
    const { id } = claim.card;
    const keys = { supports: new Set<string>(), qualifies: new Set<string>(), rebuts: new Set<string>() };
    for (const relation of CLAIM_RELATIONS) {
      for (const { card } of claim.sides[relation].filter((point) => isEvidence(point) && !point.card.claim)) {
        const work = workOf(card);
        const row = rows.get(work?.key ?? '') ?? emptyRow(work, work && plan.document.sources.get(work.key));
        const cell = row.cells.get(id) ?? { supports: [], qualifies: [], rebuts: [] };
        cell[relation].push(card);
        row.cells.set(id, cell);
        rows.set(row.key, row);
        if (work) keys[relation].add(work.key);
      }
    }
    const { supports, qualifies, rebuts } = keys;
    const restsOnClaim = [...claim.subClaims, ...claim.sides.supports].some(
      ({ card }) => card.claim && card.text.trim(),
    );
    return {
      id,
      claim,
      sources: { supports: supports.size, qualifies: qualifies.size, rebuts: rebuts.size },
      restsOnOne: supports.size === 1 && !restsOnClaim,
      isDisputed: supports.size > 0 && rebuts.size > 0 && new Set([...supports, ...rebuts]).size > 1,
    };
  }

  const columns = [...claims.values()].filter(({ number }) => number).map(columnOf);
  return { columns, rows: sortedRows([...rows.values()], 'author') };
}

const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

const yearIn = ({ work }: MatrixRow): number | undefined => Number.parseInt(work?.year ?? '', 10) || undefined;

/** Each gives a number to sort by, the least first. Rows that it does not part stand by name. */
const ROW_RANKS = {
  author: () => 0,
  oldest: (row) => yearIn(row) ?? Infinity,
  newest: (row) => -(yearIn(row) ?? -Infinity),
  claims: ({ cells }) => -cells.size,
} satisfies Record<string, (row: MatrixRow) => number>;
export type RowOrder = keyof typeof ROW_RANKS;

export function sortedRows(rows: MatrixRow[], order: RowOrder): MatrixRow[] {
  const rank: (row: MatrixRow) => number = ROW_RANKS[order];
  return rows.toSorted(
    (a, b) =>
      Number(!a.work) - Number(!b.work) ||
      rank(a) - rank(b) ||
      compare(a.name, b.name) ||
      compare(a.work?.title ?? '', b.work?.title ?? '') ||
      compare(a.key, b.key),
  );
}

/** Some of the claims, and the sources that bear on those. */
export function narrowedMatrix(matrix: Matrix, keeps: (column: MatrixColumn) => boolean): Matrix {
  const columns = matrix.columns.filter(keeps);
  return { columns, rows: matrix.rows.filter(({ cells }) => columns.some(({ id }) => cells.has(id))) };
}
