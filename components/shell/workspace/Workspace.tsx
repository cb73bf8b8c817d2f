import { signal } from '@preact/signals';
import { Download, Search, Settings, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { CorrectionNotices } from '@/components/capture/corrections/CorrectionNotices';
import { openExport } from '@/components/exchange/export/open-export';
import { openImport } from '@/components/exchange/import/open-import';
import { SessionMenu } from '@/components/filing/SessionMenu';
import { useActiveFiling } from '@/components/library/active-filing';
import { TOOL_MARK } from '@/components/library/open-workspace';
import { SampleNotice } from '@/components/library/sample';
import { useOutcome } from '@/components/library/use-query';
import { ProxyNotice } from '@/components/sources/proxies';
import { HostLine } from '@/components/sync/HostLine';
import { LibraryNotices } from '@/components/sync/LibraryNotices';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { countDoubted } from '@/lib/capture/store/doubts';
import { openPalette } from '../palette/open-palette';
import { VIEWS } from '../views';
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
  const { session } = useActiveFiling();
  const [name, ...path] = route.value.slice(1).split('/');
  const active = VIEWS.find((view) => view.name === name) ?? VIEWS[0];
  const doubted = useOutcome(() => countDoubted(), []).result ?? 0;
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
        <Boundary name="The session">
          <SessionMenu />
        </Boundary>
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
          <Button look="ghost" icon={Upload} onClick={openImport}>
            Import…
          </Button>
          <Button look="ghost" icon={Download} onClick={() => openExport()}>
            Export…
          </Button>
        </div>
        <Boundary name="The host’s state">
          <HostLine />
        </Boundary>
      </aside>
      <main>
        <Boundary name="A notice">
          <SampleNotice />
        </Boundary>
        <Boundary name="A notice">
          <LibraryNotices />
        </Boundary>
        <Boundary name="A notice">
          <CorrectionNotices />
        </Boundary>
        <Boundary name="A notice">
          <ProxyNotice />
        </Boundary>
        <Boundary key={active.name} name="This view" retryOn={route.value} fills>
          <active.Screen path={path.join('/')} />
        </Boundary>
      </main>
    </div>
  );
}
