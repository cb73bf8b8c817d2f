import type { JSX } from 'preact';
import { effectiveConfig } from '@/lib/browser/settings';
import { isPanelUrl } from '@/lib/browser/tabs';
import type { Capture } from '@/lib/model/capture';
import { claimsIn } from '@/lib/store/queries/claims';
import { allSessions } from '@/lib/store/queries/filing';
import { showCapture } from '../feed/show-capture';
import { useSite } from '../highlights/SiteSwitch';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';
import { useStored } from '../library/use-stored';
import { activeTab } from '../panel/panel-tabs';
import { CapturePicker, type Choice } from '../search/CapturePicker';
import type { Action } from '../ui/actions';
import { Chord } from '../ui/Chord';
import { closeDialog, Dialog } from '../ui/Dialog';
import { openWorkspace } from '../workspace/open-workspace';
import { paletteActions } from './actions';
import './palette.css';

function toChoice({ label, about, icon: Icon, chord, run }: Action): Choice {
  return {
    key: label,
    content: (
      <>
        <Icon aria-hidden />
        <span class="grow">
          {label} {about && <span class="palette-about quiet small">{about}</span>}
        </span>
        {chord && <Chord chord={chord} />}
      </>
    ),
    pick() {
      closeDialog();
      run();
    },
  };
}

function goToCard({ id }: Capture): void {
  closeDialog();
  activeTab.value = 'Feed';
  void (isPanelUrl(location.href) ? showCapture(id) : openWorkspace(`feed/${encodeURIComponent(id)}`));
}

export function Palette(): JSX.Element {
  const desk = useDesk();
  const actions = paletteActions({
    desk,
    sessions: useQuery(allSessions, []),
    claims: useQuery(() => claimsIn(desk.session.id), [desk.session.id]),
    keybinds: useStored(effectiveConfig)?.keybinds,
    site: useSite(),
  });
  const matching = (text: string): Choice[] => {
    const words = text.toLowerCase().split(/\s+/);
    const has = (name: string): boolean => words.every((word) => name.toLowerCase().includes(word));
    const named = actions.filter(({ label }) => has(label));
    const described = actions.filter(({ label, about }) => about && has(`${label} ${about}`));
    return [...new Set([...named, ...described])].map(toChoice);
  };
  return (
    <Dialog title="Find or do">
      <div class="palette stack">
        <CapturePicker
          label="Find a capture or a command"
          sessionId={desk.session.id}
          everywhere
          otherChoices={matching}
          onPick={goToCard}
        />
      </div>
    </Dialog>
  );
}
