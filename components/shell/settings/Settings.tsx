import type { JSX } from 'preact';
import { ModelsSection } from '@/components/ai/ModelsSection';
import { SitesSection } from '@/components/capture/highlights/SitesSection';
import { PdfSection } from '@/components/documents/pdf/PdfSection';
import { ProxySection } from '@/components/sources/proxies';
import { BackupSection } from '@/components/sync/BackupSection';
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
      <PadSection />
      <CapturingSection />
      <SitesSection />
      <ProxySection />
      <ModelsSection />
      <BackupSection />
      <PdfSection />
      <HostSection />
    </main>
  );
}
