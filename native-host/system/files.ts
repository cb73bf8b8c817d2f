import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };
export const DRAFT_SUFFIX = '.draft';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

/** Windows does not move or replace a file while another program, such as a virus scanner, has it open. */
export function isLocked(error: unknown): boolean {
  return process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '');
}

const LOCK_POLL_MS = 25;

/** Renames a file, and waits a little for one that is locked. */
export async function moveFile(from: string, to: string, patienceMs = 5000): Promise<void> {
  for (const deadline = Date.now() + patienceMs; ; await sleep(LOCK_POLL_MS)) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!isLocked(error) || Date.now() > deadline) throw error;
    }
  }
}

/** A key press may be waiting behind this one, so its patience is short. */
export function moveFileSync(from: string, to: string, patienceMs = 500): void {
  for (const deadline = Date.now() + patienceMs; ; ) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!isLocked(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_POLL_MS);
    }
  }
}

/** Nothing, for a folder that is not there or may not be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (isMissing(error) || errorCode(error) === 'EACCES') return [];
    throw error;
  }
}

/** For the host's own small records, where a missing or broken one means the same as none. */
export function readRecord<T>(path: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

export function writeRecord(path: string, record: unknown): void {
  mkdirSync(dirname(path), PRIVATE_FOLDER);
  writeFileSync(path + DRAFT_SUFFIX, `${JSON.stringify(record, null, 2)}\n`, { mode: PRIVATE_FILE });
  moveFileSync(path + DRAFT_SUFFIX, path);
}

/** A new name survives a power cut only once its folder is synced. Windows cannot open a folder, and needs no sync. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** A reader sees the old file or the whole new one. Other work gets a turn between two pieces. */
export async function replaceFile(path: string, pieces: Iterable<string>): Promise<void> {
  const draft = path + DRAFT_SUFFIX;
  await mkdir(dirname(path), PRIVATE_FOLDER);
  const handle = await open(draft, 'w', PRIVATE_FILE);
  try {
    await writeFile(handle, pieces)
      .then(() => handle.datasync())
      .finally(() => handle.close());
    await moveFile(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
