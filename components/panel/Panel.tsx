import { Crop, Maximize2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { sendMessage } from '@/lib/browser/messages';
import { LibraryNotices } from '../backup/LibraryNotices';
import { CorrectionNotices } from '../corrections/CorrectionNotices';
import { WaitingCaptures } from '../current/WaitingCaptures';
import { SessionMenu } from '../filing/SessionMenu';
import { SiteOffNotice } from '../highlights/SiteSwitch';
import { HostLine } from '../host/HostLine';
import { SampleNotice } from '../sample/sample';
import { ProxyNotice } from '../sources/proxies';
import { Button, IconButton } from '../ui/Button';
import { openWorkspace } from '../workspace/open-workspace';
import { PanelMenu } from './PanelMenu';
import { PlacePicker } from './PlacePicker';
import { activeTab, PANEL_TABS } from './panel-tabs';
import { WeightButtons } from './WeightButtons';
import './panel.css';

export function Panel(): JSX.Element {
  const names = Object.keys(PANEL_TABS) as (keyof typeof PANEL_TABS)[];
  const View = PANEL_TABS[activeTab.value];
  return (
    <div class="panel">
      <header>
        <div class="row panel-bar">
          <span class="grow row">
            <SessionMenu />
          </span>
          <IconButton icon={Crop} label="Capture region" onClick={() => sendMessage('captureRegion')} />
          <IconButton icon={Maximize2} label="Open the workspace" onClick={() => openWorkspace()} />
          <PanelMenu />
        </div>
        <SiteOffNotice />
        <PlacePicker />
        <WeightButtons />
        <nav class="panel-tabs" aria-label="Views">
          {names.map((name) => (
            <Button
              key={name}
              look="ghost"
              aria-current={name === activeTab.value}
              onClick={() => (activeTab.value = name)}
            >
              {name}
            </Button>
          ))}
        </nav>
      </header>
      <main>
        <SampleNotice />
        <LibraryNotices />
        <CorrectionNotices />
        <ProxyNotice />
        <WaitingCaptures />
        <View />
      </main>
      <footer>
        <HostLine />
      </footer>
    </div>
  );
}
