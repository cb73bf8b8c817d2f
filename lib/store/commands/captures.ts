import { counted } from '@/lib/model/count';
import type { Weight } from '@/lib/model/weight';
import type { Command } from '../commit';

export function setWeight(ids: string[], weight: Weight): Command {
  return { label: 'Change weight', run: (changes) => changes.update('captures', ids, { weight }) };
}

export function setFlag(ids: string[], flagged: boolean): Command {
  return { label: flagged ? 'Flag' : 'Remove flag', run: (changes) => changes.update('captures', ids, { flagged }) };
}

export function deleteCaptures(ids: string[]): Command {
  return { label: `Delete ${counted(ids.length, 'capture')}`, run: (changes) => changes.remove('captures', ids) };
}
