import type { Csl } from '@/lib/model/source';
import { splitTags } from '@/lib/model/tag';
import { WEIGHT_WORDS, WEIGHT_WORDS_IN_FILES, WEIGHTS } from '@/lib/model/weight';
import { parseByline } from '@/lib/sources/byline';
import { parseDate } from '@/lib/sources/dates';
import { findDoi } from '@/lib/sources/doi';
import { parseName } from '@/lib/sources/names';
import { unguardFormula } from '@/lib/text/formula-guard';
import { ImportBuilder } from './import-builder';
import type { FileFacts, Imported } from './imported';
import { type Column, printedPage, type Table } from './table';
import { dayOrderOf, readTime } from './written-time';

type Cells = (column: Column) => string;

function cellsOf({ columns }: Table, cells: string[], isOurs: boolean): Cells {
  return (column) => {
    const cell = cells[columns.get(column) ?? -1] ?? '';
    if (!isOurs) return cell.replace(/\r\n?/g, '\n').trim();
    return column === 'text' || column === 'title' ? unguardFormula(cell) : unguardFormula(cell).trim();
  };
}

/** Only a column named "weight" rates a quote. Another tool's colour says nothing of an argument. */
const weightOf = (word: string): string | undefined =>
  WEIGHTS.find((weight) =>
    [weight, WEIGHT_WORDS[weight], WEIGHT_WORDS_IN_FILES[weight]].some(
      (name) => name.toLowerCase() === word.toLowerCase(),
    ),
  );

function describeWork(cell: Cells, url: string, isOurs: boolean): Csl | undefined {
  const names = cell('author');
  const author = isOurs ? names.split('; ').filter(Boolean).map(parseName) : parseByline(names);
  const [issued, DOI] = [parseDate(cell('year')), findDoi(cell('doi'))];
  if (author.length === 0 && !issued && !DOI) return undefined;
  return { type: DOI ? 'article-journal' : url ? 'webpage' : 'book', author, issued, DOI };
}

function placeInWork(cell: Cells, isOurs: boolean): object {
  if (isOurs) return { page: cell('page'), last_page: cell('lastPage'), page_label: cell('pageLabel') };
  // What people note is the printed page, which is no place in a file.
  const printed = cell('page') || (cell('locationType').toLowerCase() === 'page' ? cell('location') : '');
  return { page_label: printedPage(printed) };
}

/** Our own CSV, Readwise's, and any other with a column of quotes. */
export function readSpreadsheet(table: Table, file: FileFacts): Imported {
  const builder = new ImportBuilder(file);
  const isOurs = table.columns.has('modelWritten') && table.columns.has('citeKey');
  const dayOrder = dayOrderOf(table.rows.map(({ cells }) => cellsOf(table, cells, isOurs)('time')));
  for (const { number, cells, fault } of table.rows) {
    const [row, cell] = [`Row ${number}`, cellsOf(table, cells, isOurs)];
    if (fault || (!cell('text') && !(isOurs && cell('kind')))) {
      builder.skip(row, fault ?? 'it has no quote');
      continue;
    }
    const timestamp = readTime(cell('time'), dayOrder);
    if (cell('time') && !timestamp) {
      const date = `"${cell('time').slice(0, 40)}"`;
      builder.skip(`${row}, the date only`, `${date} is ambiguous or no day. Write it like 2026-04-29`);
    }
    const isAddress = /^https?:\/\//i.test(cell('source'));
    const url = cell('url') || (isAddress ? cell('source') : '');
    const fields = {
      ...(isOurs && { id: cell('id'), kind: cell('kind'), flagged: cell('flagged') }),
      text: cell('text'),
      weight: weightOf(cell('weight')),
      theme: cell('theme'),
      subtopic: cell('subtopic'),
      source_url: url,
      source_title: cell('title') || (isAddress ? '' : cell('source')),
      timestamp,
      model_written: cell('modelWritten'),
      ...placeInWork(cell, isOurs),
    };
    const csl = describeWork(cell, url, isOurs);
    builder.addCapture(row, fields, {
      note: cell('note'),
      tags: splitTags(cell('tags')),
      sourceTags: splitTags(cell('sourceTags')),
      citeKey: cell('citeKey'),
      metadata: csl && { csl },
    });
  }
  return builder.build(isOurs ? 'ARGUS spreadsheet' : table.columns.has('location') ? 'Readwise CSV' : 'Spreadsheet');
}
