import { GitCompareArrows } from 'lucide-preact';
import type { JSX } from 'preact';
import { openWorkspace } from '@/components/library/open-workspace';
import { openSettings } from '@/components/library/SettingsLink';
import { useOutcome } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { syncState } from '@/lib/sync/browser/sync-state';
import { describeSync } from '@/lib/sync/describe-status';
import { countConflicts } from '@/lib/sync/store/conflicts';
import { counted } from '@/lib/text/excerpt';

export const openSyncSettings = (): Promise<void> => openSettings('sync');
export const openConflicts = (): Promise<void> => openWorkspace('conflicts');

/** Empty while all is well. */
export function SyncLine(): JSX.Element | null {
  const status = useStored(syncState)?.status;
  const { tone, summary } = describeSync(status);
  if (tone !== 'troubled' && status?.progress === undefined) return null;
  return (
    <Button look="ghost" class="host-line" onClick={openSyncSettings}>
      <span class={`host-dot ${tone}`} />
      {summary}
    </Button>
  );
}

export function ConflictsLine(): JSX.Element | null {
  const count = useOutcome(countConflicts, []).result;
  if (!count) return null;
  return (
    <Button look="ghost" class="host-line conflicts-line" icon={GitCompareArrows} onClick={openConflicts}>
      {counted(count, 'conflict')} to look at
    </Button>
  );
}
