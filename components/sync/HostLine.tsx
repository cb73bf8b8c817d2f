import type { JSX } from 'preact';
import { HelpLink } from '@/components/library/HelpLink';
import { SettingsLink } from '@/components/library/SettingsLink';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { effectiveConfig } from '@/lib/browser/settings';
import { backsUpItself, backupRecord } from '@/lib/sync/browser/backup-state';
import { hostState } from '@/lib/sync/browser/host-state';
import { LastBackup } from './AutomaticBackups';
import { describeHost, type HostReport } from './describe-host';
import { HostDetails } from './HostDetails';
import { SyncLine } from './SyncLine';
import './host.css';

function useHostReport(): HostReport {
  const backups = { isOn: useStored(backsUpItself), record: useStored(backupRecord) };
  return describeHost(useStored(hostState) ?? { state: 'connecting' }, backups);
}

function WhyKeysStayInside(): JSX.Element | null {
  const [host, config] = [useStored(hostState), useStored(effectiveConfig)];
  if (host?.state !== 'connected') return null;
  const reason =
    config?.global_keys === false
      ? 'Keys work only inside the browser, because their use in other applications is switched off.'
      : host.status.problems.find(({ part }) => part === 'keys')?.message;
  if (!reason) return null;
  return (
    <p class="quiet">
      {reason} <SettingsLink to="keys">Keys</SettingsLink>
    </p>
  );
}

function WhereKept(): JSX.Element {
  const { explanation } = useHostReport();
  const hasNoHost = useStored(hostState)?.state === 'not-installed';
  return (
    <Dialog title="Where your work is kept">
      <p>{explanation}</p>
      <WhyKeysStayInside />
      <LastBackup />
      {hasNoHost && (
        <p class="quiet">
          To sync with another computer, add ARGUS’s <HelpLink page="install">helper program</HelpLink>.
        </p>
      )}
      <p>
        <SettingsLink to="safety">Backup and sync</SettingsLink>
      </p>
      <details class="host-details">
        <summary class="quiet">Technical details</summary>
        <HostDetails />
      </details>
    </Dialog>
  );
}

export function HostLine(): JSX.Element {
  const { tone, summary } = useHostReport();
  return (
    <>
      <SyncLine />
      <Button look="ghost" class="host-line" aria-haspopup="dialog" onClick={() => openDialog(<WhereKept />)}>
        <span class={`host-dot ${tone}`} />
        {summary}
      </Button>
    </>
  );
}
