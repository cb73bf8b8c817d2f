import { planImport } from '@/lib/exchange/store/plan-import';
import { PlannedLibrary } from '@/lib/exchange/store/planned-library';
import { importCommands } from '@/lib/exchange/store/write-import';
import { commitInBatches } from '@/lib/store/batches';
import { currentFiling } from '@/lib/store/queries/filing';
import { readFile } from './imports';

/** Imports a file into the active session. */
export async function bringIn(text, name) {
  const { session } = await currentFiling();
  const plan = await planImport(await readFile(text, name), await PlannedLibrary.open(), session.id);
  await commitInBatches(importCommands(plan), { label: 'Import' });
}
