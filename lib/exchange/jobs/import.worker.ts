import { expose } from 'comlink';
import type { Capture } from '@/lib/model/capture';
import type { TableName } from '@/lib/model/tables';
import type { Imported } from '../read/imported';
import { refuseIfTooLarge } from '../read/limits';
import { readImport } from '../read/read-file';
import { type ImportPlan, planImport } from '../store/plan-import';
import { writeImport } from '../store/write-import';

/** One import, from reading to writing. Its rows never cross to the screen, which only gets a preview. */
export type ImportRequest = { read: File | Imported } | { plan: { intoSessionId?: string } } | { write: string };

export type FileSummary = Pick<Imported, 'format' | 'holds'>;

export interface Preview extends Pick<ImportPlan, 'session' | 'known'> {
  added: Partial<Record<TableName, number>>;
  updatedSources: number;
  unrated: number;
  samples: Pick<Capture, 'id' | 'text' | 'title'>[];
  skipped: Lines;
  remarks: Lines;
}

/** The first of `count`. */
export interface Lines {
  lines: string[];
  count: number;
}

const LINES_SHOWN = 200;
const SAMPLES = 3;
const SAMPLE_LENGTH = 400;

let imported: Imported;
let planning: Promise<ImportPlan>;

async function readFile(file: File): Promise<Imported> {
  refuseIfTooLarge(file.size);
  const facts = { name: file.name, modifiedAt: new Date(file.lastModified).toISOString() };
  return readImport(new Uint8Array(await file.arrayBuffer()), facts);
}

const firstOf = (lines: string[]): Lines => ({ lines: lines.slice(0, LINES_SHOWN), count: lines.length });

function previewOf({ session, known, rows, matches, remarks }: ImportPlan): Preview {
  const { captures = [] } = rows;
  return {
    session,
    known,
    added: Object.fromEntries(Object.entries(rows).map(([table, { length }]) => [table, length])),
    updatedSources: matches.length,
    unrated: captures.filter(({ weight }) => weight === 'neutral').length,
    samples: captures
      .slice(0, SAMPLES)
      .map(({ id, text, title }) => ({ id, title, text: text.slice(0, SAMPLE_LENGTH) })),
    skipped: firstOf(imported.skipped),
    remarks: firstOf(remarks),
  };
}

export async function answerImport(request: ImportRequest, report: (share: number) => void): Promise<unknown> {
  if ('write' in request) return writeImport(await planning, request.write, report);
  if ('plan' in request) {
    planning = planImport(imported, request.plan.intoSessionId);
    return previewOf(await planning);
  }
  imported = request.read instanceof File ? await readFile(request.read) : request.read;
  return { format: imported.format, holds: imported.holds } satisfies FileSummary;
}

expose(answerImport);
