import { BOARD_FORMATS } from '@/lib/board/exports/board-formats';
import { Refusal } from '@/lib/model/refusal';
import type { SessionContents } from '@/lib/model/session-contents';
import { writeModelExport } from './model-export';

export interface Format {
  label: string;
  extension: string;
  mimeType: string;
  write(contents: SessionContents, options: { exportedAt: string }): string;
}

/** Every screen, `GET /export` and `argus export` write through this table, so each gives the same bytes. */
export const FORMATS = {
  json: { label: 'JSON for a model', extension: 'json', mimeType: 'application/json', write: writeModelExport },
  ...BOARD_FORMATS,
} satisfies Record<string, Format>;

export function formatNamed(name: string): Format {
  const format = Object.entries(FORMATS).find(([known]) => known === name.toLowerCase())?.[1];
  if (!format) throw new Refusal(`"${name}" is not a format. Choose from: ${Object.keys(FORMATS).join(', ')}`);
  return format;
}
