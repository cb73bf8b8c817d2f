import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { fromBase64 } from '@/lib/text/base64';
import type { Change } from './change';
import { type KeptFile, keptFileSchema } from './copy';
import { type ImageType, imageDataSchema } from './image';
import type { TableName } from './tables';

export const TABLES_WITH_FILES: TableName[] = ['copies', 'texts', 'images'];

/** Nothing for a row that names none, or is damaged. */
export function fileNamedBy({ table, row }: Change): KeptFile | undefined {
  return keptFileSchema.safeParse(table === 'images' ? row?.file : TABLES_WITH_FILES.includes(table) && row).data;
}

/** An image that holds its pixels becomes one that names them, and `bytes` is then that file. Any other state stays. */
export function takeOutPixels(change: Change): { change: Change; bytes?: Uint8Array<ArrayBuffer> } {
  if (change.table !== 'images' || !change.row) return { change };
  const { dataUrl, ...row } = change.row;
  const [, type, letters = ''] = imageDataSchema.safeParse(dataUrl).data?.split(/^data:|;base64,/) ?? [];
  const bytes = fromBase64(letters);
  if (!bytes?.length) return { change };
  const file = { hash: bytesToHex(sha256(bytes)), size: bytes.length, type: type as ImageType };
  return { change: { ...change, row: { ...row, file } }, bytes };
}
