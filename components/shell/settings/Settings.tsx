import type { JSX } from 'preact';
import { ModelsSection } from '@/components/ai/ModelsSection';
import { SitesSection } from '@/components/capture/highlights/SitesSection';
import { PdfSection } from '@/components/documents/pdf/PdfSection';
import { ProxySection } from '@/components/sources/proxies';
import { BackupSection } from '@/components/sync/BackupSection';
import { RepairSection } from '@/components/sync/RepairSection';
import { Boundary } from '@/components/ui/Boundary';
import { CapturingSection, HostSection } from './ConfigSections';
import { PadSection } from './PadSection';
import '@/components/ui/settings.css';

export function Settings(): JSX.Element {
  return (
    <main class="settings stack">
      <header class="row">
        <img src="/icon/icon.svg" alt="" width={28} height={28} />
        <h1 class="grow">Settings</h1>
        <a href="/workspace.html">Workspace</a>
      </header>
      <Boundary name="This section">
        <PadSection />
      </Boundary>
      <Boundary name="This section">
        <CapturingSection />
      </Boundary>
      <Boundary name="This section">
        <SitesSection />
      </Boundary>
      <Boundary name="This section">
        <ProxySection />
      </Boundary>
      <Boundary name="This section">
        <ModelsSection />
      </Boundary>
      <Boundary name="This section">
        <BackupSection />
      </Boundary>
      <Boundary name="This section">
        <RepairSection />
      </Boundary>
      <Boundary name="This section">
        <PdfSection />
      </Boundary>
      <Boundary name="This section">
        <HostSection />
      </Boundary>
    </main>
  );
}
