import { Crop, Maximize2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { CorrectionNotices } from '@/components/capture/corrections/CorrectionNotices';
import { WaitingCaptures } from '@/components/capture/current/WaitingCaptures';
import { SiteOffNotice } from '@/components/capture/highlights/SiteSwitch';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { SessionMenu } from '@/components/filing/SessionMenu';
import { openWorkspace } from '@/components/library/open-workspace';
import { SampleNotice } from '@/components/library/sample';
import { useKeys } from '@/components/library/use-keys';
import { ProxyNotice } from '@/components/sources/proxies';
import { HostLine } from '@/components/sync/HostLine';
import { LibraryNotices } from '@/components/sync/LibraryNotices';
import { Boundary } from '@/components/ui/Boundary';
import { Button, IconButton } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import { ACTION_LABELS } from '@/lib/protocol/pad';
import { chordCaps } from '@/lib/text/chord';
import { activeTab, PANEL_TABS } from '../panel-tabs';
import { PanelMenu } from './PanelMenu';
import { PlacePicker } from './PlacePicker';
import './panel.css';

/** The pad's last row, for a laptop with no pad. The page's toast answers them as it does a key. */
function WeightButtons(): JSX.Element {
  const keyOf = useKeys();
  return (
    <fieldset class="row weight-buttons" aria-label="Save the selection">
      {(['green', 'orange', 'red'] as const).map((weight) => {
        const action = `capture_${weight}` as const;
        return (
          <Button
            key={weight}
            data-weight={weight}
            aria-label={ACTION_LABELS[action]}
            title={[ACTION_LABELS[action], chordCaps(keyOf(action)).join('+')].join('\n')}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => sendMessage('pressButton', action)}
          >
            <WeightLabel weight={weight} />
          </Button>
        );
      })}
    </fieldset>
  );
}

export function Panel(): JSX.Element {
  const names = Object.keys(PANEL_TABS) as (keyof typeof PANEL_TABS)[];
  const View = PANEL_TABS[activeTab.value];
  return (
    <div class="panel">
      <header>
        <div class="row panel-bar">
          <span class="grow row">
            <Boundary name="The session">
              <SessionMenu />
            </Boundary>
          </span>
          <IconButton icon={Crop} label="Capture region" onClick={() => sendMessage('captureRegion')} />
          <IconButton icon={Maximize2} label="Open the workspace" onClick={() => openWorkspace()} />
          <PanelMenu />
        </div>
        <Boundary name="A notice">
          <SiteOffNotice />
        </Boundary>
        <Boundary name="Where captures go">
          <PlacePicker />
        </Boundary>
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
        <Boundary name="The current capture">
          <WaitingCaptures />
        </Boundary>
        <Boundary key={activeTab.value} name="This tab" fills>
          <View />
        </Boundary>
      </main>
      <footer>
        <Boundary name="The host’s state">
          <HostLine />
        </Boundary>
      </footer>
    </div>
  );
}
