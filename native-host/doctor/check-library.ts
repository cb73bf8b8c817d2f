import { describeBreaches, RuleCheck } from '@/lib/model/breaches';
import { withOwnId } from '@/lib/model/change';
import { messageOf } from '@/lib/text/refusal';
import { damageProblem } from '../mirror/disk-problem';
import { MirroredLibraries } from '../mirror/libraries';
import { askHost } from '../running/control';
import type { HostRecord } from '../running/running-hosts';
import type { Diagnosis } from './diagnosis';

/** The browser reads every row, and may have an upgrade to finish first. */
const PATIENCE_MS = 600_000;
const REPAIR = 'run "argus doctor --repair", or choose Settings › Backup and sync › Check and repair.';

function report(libraryId: string, breaches: string[], remedy: string): Diagnosis {
  if (breaches.length === 0) return { message: `The library ${libraryId} keeps all its rules.` };
  return { message: `The library ${libraryId} breaks its rules. ${breaches.join('. ')}.`, remedy };
}

/** The browser checks and repairs, since the host never edits research. */
export async function checkOpenLibrary(record: HostRecord, repair: boolean): Promise<Diagnosis[]> {
  const libraryId = record.claim?.libraryId ?? 'in the browser';
  try {
    const outcome = await askHost(record, (link) => link.call('checkLibrary', { repair }), PATIENCE_MS);
    if (!outcome) return [];
    const mended = outcome.found.filter((breach) => !outcome.left.includes(breach));
    const remedy = repair ? 'Only restoring a backup can mend that.' : `To mend it, ${REPAIR}`;
    return [...mended.map((breach) => ({ message: `Repaired: ${breach}.` })), report(libraryId, outcome.left, remedy)];
  } catch (error) {
    return [{ message: `The library could not be checked: ${messageOf(error)}.`, remedy: 'Restart the browser.' }];
  }
}

/** With no browser running, the mirror of the library that was written last stands for it. */
export async function checkMirroredLibrary(folder: string): Promise<Diagnosis[]> {
  const mirrored = new MirroredLibraries(folder);
  const libraryId = mirrored.libraries()[0]?.libraryId;
  if (!libraryId) return [];
  try {
    const log = await mirrored.open(libraryId);
    const check = new RuleCheck();
    for (const entry of log.index.all()) check.add(withOwnId(log.read(entry)));
    log.close();
    // Lost rows break rules that the library in the browser keeps.
    if (log.state.damage) return [damageProblem(log.path, log.state.damage)];
    return [report(libraryId, describeBreaches(check.breaches()), `Open the browser, then ${REPAIR}`)];
  } catch (error) {
    return [{ message: `${messageOf(error)}.`, remedy: 'Open the browser: its panel says what to do.' }];
  }
}
