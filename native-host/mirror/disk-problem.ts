import type { HostProblem } from '@/lib/protocol/host-calls';
import { messageOf } from '@/lib/text/refusal';
import { errorCode } from '../system/files';
import { HOME } from '../system/home';
import { NewerFormat } from './log-format';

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
