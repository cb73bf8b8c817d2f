import type { JSX } from 'preact';
import type { SettingsSection } from '@/components/library/feature';
import { Boundary } from '@/components/ui/Boundary';
import { lazyView } from '@/components/ui/lazy-view';
import { FEATURE_SECTIONS } from '../features';
import { CapturingSection, HostSection } from './ConfigSections';
import { PadSection } from './PadSection';
import '@/components/ui/settings.css';

const SECTIONS: SettingsSection[] = [
  { id: 'pad', order: 10, load: async () => PadSection },
  { id: 'capturing', order: 20, load: async () => CapturingSection },
  { id: 'host', order: 90, load: async () => HostSection },
  ...FEATURE_SECTIONS,
].sort((a, b) => a.order - b.order);

/** They show together, so that none pushes another down. One whose code does not load says so in its place. */
const Sections = lazyView(async () => {
  const loaded = await Promise.all(
    SECTIONS.map(async ({ id, load }) => ({ id, Section: await load().catch(() => lazyView(load)) })),
  );
  return () => (
    <>
      {loaded.map(({ id, Section }) => (
        <Boundary key={id} name="This section">
          <Section />
        </Boundary>
      ))}
    </>
  );
});

export function Settings(): JSX.Element {
  return (
    <main class="settings stack">
      <header class="row">
        <img src="/icon/icon.svg" alt="" width={28} height={28} />
        <h1 class="grow">Settings</h1>
        <a href="/workspace.html">Workspace</a>
      </header>
      <Sections />
    </main>
  );
}
