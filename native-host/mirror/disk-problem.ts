import type { HostProblem } from '@/lib/protocol/host-calls';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import { errorCode } from '../system/files';
import { HOME } from '../system/home';
import { NewerFormat } from './log-format';
import { type Damage, damagedRowCount } from './replay';

const SAFE = 'Your research is safe in the browser.';
const ELSEWHERE = `or set "session_dir" to another folder in ${HOME.config}`;

export function unwritableProblem(folder: string, error: unknown): HostProblem {
  const code = errorCode(error);
  const full = code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG';
  return {
    part: 'mirror',
    message: full
      ? `The disk with ${folder} is full.`
      : `ARGUS cannot write to ${folder} (${code ?? messageOf(error)}).`,
    remedy: `${SAFE} ${full ? 'Free some space' : 'Make the folder writable'}, ${ELSEWHERE}. The copy on disk then catches up by itself.`,
  };
}

export function unreadableProblem(folder: string, error: unknown): HostProblem {
  const fix =
    error instanceof NewerFormat ? 'Install the newest ARGUS and restart the browser' : 'Make the folder readable';
  return {
    part: 'mirror',
    message: `The copy in ${folder} is left untouched, because ARGUS cannot read it: ${messageOf(error)}.`,
    remedy: `${SAFE} ${fix}, ${ELSEWHERE}.`,
  };
}

export function damageProblem(path: string, damage: Damage): HostProblem {
  const rows = damagedRowCount(damage);
  const cost = rows > 0 ? `, and ${counted(rows, 'row')} cannot be read` : ', but every row can be read';
  const doubt = damage.unnamed > 0 ? ' An earlier state of a row may show in place of its latest.' : '';
  return {
    part: 'mirror',
    message: `${path} is damaged${cost}.${doubt}`,
    remedy: 'While the browser that has this library is open, ARGUS mends the file by itself.',
  };
}

export function healedNote(path: string): HostProblem {
  return {
    part: 'mirror',
    message: `${path} was damaged, and has been written again from the browser.`,
    remedy: 'Nothing is lost. If it happens again, check the disk, and any program that changes files in that folder.',
    minor: true,
  };
}
