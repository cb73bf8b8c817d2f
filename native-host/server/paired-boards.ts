import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { z } from 'zod';
import { readRecord, writeRecord } from '../system/files';
import { HOME } from '../system/home';
import { newSecret } from '../system/secret';

/** Only digests are kept, so the file lets nobody in. */
const digestOf = (token: string): string => createHash('sha256').update(token).digest('hex');

const digests = (): string[] => readRecord(HOME.pairedBoards, z.array(z.string())) ?? [];

export const pairedBoardCount = (): number => digests().length;

export const isPairingToken = (token: string): boolean => digests().includes(digestOf(token));

export function newPairingToken(): string {
  const token = newSecret();
  writeRecord(HOME.pairedBoards, [...digests(), digestOf(token)]);
  return token;
}

export const revokePairingTokens = (): void => rmSync(HOME.pairedBoards, { force: true });
