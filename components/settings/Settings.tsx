import type { JSX } from 'preact';
import { BackupSection } from '../backup/BackupSection';
import { SitesSection } from '../highlights/SitesSection';
import { ModelsSection } from '../models/ModelsSection';
import { PdfSection } from '../reader/PdfSection';
import { ProxySection } from '../sources/proxies';
import { CapturingSection, HostSection } from './ConfigSections';
import { PadSection } from './PadSection';
import './settings.css';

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
