import { signal } from '@preact/signals';
import { Download, Search, Settings, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { countDoubted } from '@/lib/store/queries/doubts';
import { LibraryNotices } from '../backup/LibraryNotices';
import { CorrectionNotices } from '../corrections/CorrectionNotices';
import { openExport } from '../export/open-export';
import { SessionMenu } from '../filing/SessionMenu';
import { HostLine } from '../host/HostLine';
import { pickImport } from '../import/open-import';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';
import { openPalette } from '../palette/open-palette';
import { SampleNotice } from '../sample/sample';
import { ProxyNotice } from '../sources/proxies';
import { Button } from '../ui/Button';
import { Chord } from '../ui/Chord';
import { TOOL_MARK } from './open-workspace';
import { VIEWS } from './views';
import './workspace.css';

const route = signal(location.hash.split(TOOL_MARK)[0] ?? '');

async function followRoute(): Promise<void> {
  const [view = '', tool] = location.hash.split(TOOL_MARK);
  route.value = view;
  if (!tool) return;
  // Or a reload, or Back, would run it again.
  history.replaceState(null, '', view);
  (await import('../palette/view-tools')).runViewTool(decodeURIComponent(tool));
}

export function Workspace(): JSX.Element {
  const { session } = useDesk();
  const [name, ...path] = route.value.slice(1).split('/');
  const active = VIEWS.find((view) => view.name === name) ?? VIEWS[0];
  const doubted = useQuery(() => countDoubted(), []) ?? 0;
  const listed = VIEWS.filter((view) => view.name !== 'review' || doubted > 0 || view === active);

  useEffect(() => {
    void followRoute();
    addEventListener('hashchange', followRoute);
    return () => removeEventListener('hashchange', followRoute);
  }, []);

  useEffect(() => {
    document.title = `${active.label} · ${session.name} · ARGUS`;
  }, [active, session.name]);

  return (
    <div class="workspace">
      <aside class="workspace-side">
        <SessionMenu />
        <Button class="palette-button" icon={Search} onClick={openPalette}>
          <span class="grow">Find or do…</span>
          <Chord chord="ctrl+k" />
        </Button>
        <nav aria-label="Views">
          {listed.map((view) => (
            <a key={view.name} class="row" href={`#${view.name}`} aria-current={view === active ? 'page' : undefined}>
              <view.icon aria-hidden />
              {view.label}
              {view.name === 'review' && doubted > 0 && <span class="quiet small">{doubted}</span>}
            </a>
          ))}
          <a class="row" href="/options.html">
            <Settings aria-hidden />
            Settings
          </a>
        </nav>
        <div class="row workspace-transfer">
          <Button look="ghost" icon={Upload} onClick={pickImport}>
            Import…
          </Button>
          <Button look="ghost" icon={Download} onClick={() => openExport()}>
            Export…
          </Button>
        </div>
        <HostLine />
      </aside>
      <main>
        <SampleNotice />
        <LibraryNotices />
        <CorrectionNotices />
        <ProxyNotice />
        <active.Screen path={path.join('/')} />
      </main>
    </div>
  );
}
