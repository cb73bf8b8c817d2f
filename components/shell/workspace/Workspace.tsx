import { signal } from '@preact/signals';
import { CircleHelp, Download, Search, Settings, Upload } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { openExport } from '@/components/exchange/export/open-export';
import { openImport } from '@/components/exchange/import/open-import';
import { SessionMenu } from '@/components/filing/SessionMenu';
import { useActiveFiling } from '@/components/library/active-filing';
import type { WorkspaceView } from '@/components/library/feature';
import { HelpLink } from '@/components/library/HelpLink';
import { TOOL_MARK } from '@/components/library/open-workspace';
import { useOutcome } from '@/components/library/use-query';
import { HostLine } from '@/components/sync/HostLine';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { loadFeatureCommands, Notices, VIEWS } from '../features';
import { openPalette } from '../palette/open-palette';
import './workspace.css';

const route = signal(location.hash.split(TOOL_MARK)[0] ?? '');

async function followRoute(): Promise<void> {
  const [view = '', tool] = location.hash.split(TOOL_MARK);
  route.value = view;
  if (!tool) return;
  // Or a reload, or Back, would run it again.
  history.replaceState(null, '', view);
  const [{ runViewTool }, features] = await Promise.all([import('../palette/commands'), loadFeatureCommands()]);
  runViewTool(features, tool);
}

function ViewLink({ view, isActive }: { view: WorkspaceView; isActive: boolean }): JSX.Element | null {
  const waiting = useOutcome(async () => view.countWaiting?.(), []).result;
  if (!isActive && (!view.group || (view.countWaiting && !waiting))) return null;
  return (
    <a href={`#${view.id}`} aria-current={isActive ? 'page' : undefined}>
      <view.icon aria-hidden />
      {view.label}
      {!!waiting && <span class="quiet small">{waiting}</span>}
    </a>
  );
}

function Group({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="side-links">
      <legend>{name}</legend>
      {children}
    </fieldset>
  );
}

/** In the order of the work, with the ways in and out of ARGUS where they are needed. */
function Places({ active }: { active: WorkspaceView }): JSX.Element {
  const linksOf = (group: WorkspaceView['group']): JSX.Element[] =>
    VIEWS.filter((view) => view.group === group).map((view) => (
      <ViewLink key={view.id} view={view} isActive={view === active} />
    ));
  return (
    <nav aria-label="Views">
      <Group name="Collect">
        {linksOf('collect')}
        <button type="button" onClick={openImport}>
          <Upload aria-hidden />
          Import…
        </button>
      </Group>
      <Group name="Argue">{linksOf('argue')}</Group>
      <Group name="Write">
        <button type="button" onClick={() => openExport()}>
          <Download aria-hidden />
          Export…
        </button>
        {linksOf('write')}
      </Group>
      <div class="side-links">
        {linksOf(undefined)}
        {linksOf('foot')}
        <a href="/options.html">
          <Settings aria-hidden />
          Settings
        </a>
        <HelpLink>
          <CircleHelp aria-hidden />
          Help
        </HelpLink>
      </div>
    </nav>
  );
}

export function Workspace(): JSX.Element {
  const { session } = useActiveFiling();
  const [id, ...path] = route.value.slice(1).split('/');
  const active = (VIEWS.find((view) => view.id === id) ?? VIEWS[0]) as WorkspaceView;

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
        <Places active={active} />
        <Boundary name="Where your work is kept">
          <HostLine />
        </Boundary>
      </aside>
      <main>
        <Notices />
        <Boundary key={active.id} name="This view" retryOn={route.value} fills>
          <active.Screen path={path.join('/')} />
        </Boundary>
      </main>
    </div>
  );
}
