import { offerUndo } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { withProgress } from '@/components/ui/progress';
import { tell } from '@/components/ui/Snackbar';
import { storedValue } from '@/lib/browser/stored-value';
import type { TableName } from '@/lib/model/tables';
import type { LibraryOnDisk } from '@/lib/protocol/host-calls';
import { libraryIsUntouched } from '@/lib/sync/store/first-session';
import type { Restored, RestorePreview } from '@/lib/sync/store/restore';
import { counted } from '@/lib/text/excerpt';
import './sync.css';

type Tally = RestorePreview['added'];
type Extras = { pdfs?: number; damagedFiles?: number; skipped?: number };

/** Set once the user has restored a library from the disk, or declined to. */
export const restoreWasOffered = storedValue('local', 'restoreWasOffered', false);

/** In the order in which a researcher cares. The other tables mostly tie these together. */
const NOUNS: [TableName, string][] = [
  ['captures', 'capture'],
  ['claims', 'claim'],
  ['privateNotes', 'private note'],
  ['sources', 'source'],
  ['connections', 'connection'],
  ['boardNodes', 'board card'],
  ['exchanges', 'question'],
  ['sessions', 'session'],
  ['themes', 'theme'],
  ['subtopics', 'subtopic'],
];

/** The message afterwards is one line, and the preview has had the rest. */
const KINDS_IN_MESSAGE = 3;

const sum = (counts: number[]): number => counts.reduce((all, count) => all + count, 0);

/** Such as "3 captures", "1 claim" and "2 other items". */
function countsIn(...tallies: Tally[]): string[] {
  const countOf = (table: TableName): number => sum(tallies.map((tally) => tally[table] ?? 0));
  const named = NOUNS.filter(([table]) => countOf(table) > 0);
  const others =
    sum(tallies.flatMap(Object.values)) - countOf('position') - sum(named.map(([table]) => countOf(table)));
  const parts = named.map(([table, noun]) => counted(countOf(table), noun));
  if (others > 0) parts.push(counted(others, named.length > 0 ? 'other item' : 'item'));
  return parts;
}

const inOneList = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);

/** Answers whether to go on. With nothing to show, there is nothing to ask. */
async function confirmRestore(title: string, preview: (RestorePreview & Extras) | undefined): Promise<boolean> {
  if (!preview) return false;
  const { added, changed, returned, trashed, conflicts, skipped } = preview;
  const effects = Object.entries({
    Adds: inOneList(countsIn(added)),
    Changes: inOneList(countsIn(changed)),
    'Brings back': inOneList(countsIn(returned)),
    'Moves to the trash': inOneList(countsIn(trashed)),
    Finds: conflicts > 0 && `${counted(conflicts, 'conflict')}, with both versions kept`,
  }).filter(([, words]) => words);
  if (effects.length === 0) return true;
  if (skipped) effects.push(['Leaves out', counted(skipped, 'damaged row')]);
  return new Promise((resolve) => {
    let isConfirmed = false;
    openDialog(
      <Dialog
        title={title}
        submitLabel="Restore"
        onSubmit={() => (isConfirmed = true)}
        onClose={() => resolve(isConfirmed)}
      >
        <dl class="restore-preview">
          {effects.flatMap(([effect, words]) => [<dt key={effect}>{effect}</dt>, <dd key={`${effect}:`}>{words}</dd>])}
        </dl>
        <p class="quiet">It is merged with your library, and is one step of Undo.</p>
      </Dialog>,
    );
  });
}

/** Answers whether the restore ran to its end. */
function report(restored: (Restored & Extras) | undefined): boolean {
  if (!restored) {
    tell({ text: 'Stopped. What was restored so far stays, and restoring again adds the rest.' });
    return false;
  }
  const { conflicts, pdfs, damagedFiles, skipped, groupId } = restored;
  const [first, ...rest] = countsIn(restored.added, restored.returned);
  const arrived = [first, pdfs && counted(pdfs, 'kept PDF'), ...rest].flatMap((part) => part || []);
  const [added, changed, trashed] = [arrived, countsIn(restored.changed), countsIn(restored.trashed)].map((parts) =>
    inOneList(parts.length > KINDS_IN_MESSAGE ? [...parts.slice(0, KINDS_IN_MESSAGE), 'more'] : parts),
  );
  const done = [
    added && `Restored ${added}.`,
    changed && `Changed ${changed}.`,
    trashed && `Moved ${trashed} to the trash.`,
    conflicts && `Found ${counted(conflicts, 'conflict')}, listed under Conflicts.`,
  ].filter(Boolean);
  const left = [skipped && counted(skipped, 'damaged row'), damagedFiles && counted(damagedFiles, 'damaged file')];
  const outcome = done.join(' ') || `The library has all of ${left.some(Boolean) ? 'the rest' : 'that'} already.`;
  const text = left.some(Boolean) ? `${outcome} Left out ${left.filter(Boolean).join(' and ')}.` : outcome;
  offerUndo(text, done.length > 0 ? groupId : undefined);
  return true;
}

export async function restoreFromFile(file: File): Promise<void> {
  const { previewBackup, restoreBackup } = await import('@/lib/sync/store/restore-backup');
  const preview = await withProgress(`Reading ${file.name}`, (onProgress) => previewBackup(file, onProgress));
  if (!(await confirmRestore(`Restore ${file.name}?`, preview))) return;
  report(await withProgress(`Restoring ${file.name}`, (onProgress) => restoreBackup(file, onProgress)));
}

/** Answers whether it was done. An untouched library has nothing that could change, and the offer said what comes. */
export async function restoreFromDisk({ libraryId }: LibraryOnDisk): Promise<boolean> {
  const { previewMirror, restoreFromMirror } = await import('@/lib/sync/jobs/restore-from-mirror');
  if (!(await libraryIsUntouched())) {
    const preview = await withProgress('Reading the library', (onProgress) => previewMirror(libraryId, onProgress));
    if (!(await confirmRestore('Bring that library in?', preview))) return false;
  }
  const restored = await withProgress('Restoring the library', (onProgress) =>
    restoreFromMirror(libraryId, onProgress),
  );
  if (restored) await restoreWasOffered.set(true);
  return report(restored);
}
