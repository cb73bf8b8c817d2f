import { Crop, Maximize2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { SiteOffNotice } from '@/components/capture/highlights/SiteSwitch';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { SessionMenu } from '@/components/filing/SessionMenu';
import { activeTabId } from '@/components/library/feature';
import { openWorkspace } from '@/components/library/open-workspace';
import { useKeys } from '@/components/library/use-keys';
import { HostLine } from '@/components/sync/HostLine';
import { ConflictsLine } from '@/components/sync/SyncLine';
import { Boundary } from '@/components/ui/Boundary';
import { Button, IconButton } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import { WEIGHT_MEANINGS } from '@/lib/model/weight';
import { ACTION_LABELS } from '@/lib/protocol/pad';
import { chordCaps } from '@/lib/text/chord';
import { Notices, PANEL_TABS } from '../features';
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
            title={[ACTION_LABELS[action], WEIGHT_MEANINGS[weight], chordCaps(keyOf(action)).join('+')].join('\n')}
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
  const tab = PANEL_TABS.find(({ id }) => id === activeTabId.value);
  return (
    <div class="panel">
      <header>
        <h1 class="visually-hidden">ARGUS</h1>
        <div class="row panel-bar">
          <span class="grow row">
            <Boundary name="The session">
              <SessionMenu />
            </Boundary>
          </span>
          <IconButton icon={Crop} label="Capture region" onClick={() => sendMessage('captureRegion')} />
          <Button
            look="ghost"
            class="workspace-button"
            icon={Maximize2}
            aria-label="Open the workspace"
            title="Sources, the outline and the board, in a full tab"
            onClick={() => openWorkspace()}
          >
            <span>Workspace</span>
          </Button>
          <PanelMenu />
        </div>
        <Boundary name="A notice">
          <SiteOffNotice />
        </Boundary>
        <Boundary name="The choice of theme">
          <PlacePicker />
        </Boundary>
        <WeightButtons />
        <nav class="panel-tabs" aria-label="Views">
          {PANEL_TABS.map(({ id, label }) => (
            <Button key={id} look="ghost" aria-current={id === tab?.id} onClick={() => (activeTabId.value = id)}>
              {label}
            </Button>
          ))}
        </nav>
      </header>
      <main>
        <Notices inPanel />
        <Boundary key={tab?.id} name="This tab" fills>
          {tab && <tab.Screen />}
        </Boundary>
      </main>
      <footer>
        <Boundary name="Where your work is kept">
          <ConflictsLine />
          <HostLine />
        </Boundary>
      </footer>
    </div>
  );
}
