import { isModelClaim } from '@/lib/argument/board/exports/manuscript';
import {
  countsIn,
  type MatrixCell,
  type MatrixColumn,
  matrixOf,
  STANCE_WORDS,
  stanceOf,
} from '@/lib/argument/board/matrix';
import { outlineOf } from '@/lib/argument/board/outline';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { claimWords } from '@/lib/model/claim';
import type { SessionContents } from '@/lib/model/session-contents';
import { citedWorksOf } from '@/lib/sources/cited-works';
import { BYTE_ORDER_MARK, csvRow } from './csv';
import { oneLine } from './references';

const SOURCE_COLUMNS = ['source', 'author', 'year', 'title', 'cite_key', 'link', 'notice'];

function titleOf({ claim: { number, card, heading } }: MatrixColumn): string {
  const mark = isModelClaim(card) ? ' (model-written)' : '';
  return oneLine(`${number}. ${claimWords(card)}${mark}${heading?.text.trim() ? ` [${heading.text}]` : ''}`);
}

const cellWords = (cell?: MatrixCell): string => (cell ? `${STANCE_WORDS[stanceOf(cell)]} (${countsIn(cell)})` : '');

/** One row for each source that bears on a claim, by author, and one column for each claim. */
export function writeMatrix(contents: SessionContents): string {
  const { columns, rows } = matrixOf(outlineOf(planOfSession(contents)));
  const keys = new Map(citedWorksOf(contents).map(({ source, key }) => [source.id, key]));
  const lines = rows.map(({ key, name, work, cells }) => [
    ...[name, work?.authors, work?.year, work?.title, keys.get(key), work?.url, work?.notice],
    ...columns.map(({ id }) => cellWords(cells.get(id))),
  ]);
  return `${BYTE_ORDER_MARK}${[[...SOURCE_COLUMNS, ...columns.map(titleOf)], ...lines].map(csvRow).join('\r\n')}\r\n`;
}
