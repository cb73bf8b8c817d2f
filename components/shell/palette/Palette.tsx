import { useSignal } from '@preact/signals';
import { ArrowLeft, Rows3 } from 'lucide-preact';
import type { JSX } from 'preact';
import { captureActions, weightActions } from '@/components/capture/feed/capture-actions';
import { showCapture } from '@/components/capture/feed/show-capture';
import { changeWeight } from '@/components/cards/change-weight';
import { ShortQuote } from '@/components/cards/ShortQuote';
import { useActiveFiling } from '@/components/library/active-filing';
import { activeTabId, type FeatureCommands } from '@/components/library/feature';
import { openWorkspace } from '@/components/library/open-workspace';
import { SELECT_ALL } from '@/components/library/selection';
import { CapturePicker } from '@/components/search/CapturePicker';
import { type Action, isOffered, offeredActions, under } from '@/components/ui/actions';
import { IconButton } from '@/components/ui/Button';
import { type Choice, ChoiceBox } from '@/components/ui/ChoiceBox';
import { Chord } from '@/components/ui/Chord';
import { closeDialog, Dialog } from '@/components/ui/Dialog';
import { isPanelUrl } from '@/lib/browser/tabs';
import type { Capture } from '@/lib/model/capture';
import type { Weight } from '@/lib/model/weight';
import { SHELL_COMMANDS, toolsElsewhere, viewCommands } from './commands';
import './palette.css';

function toChoice({ id, label, about, icon: Icon, chord, run }: Action): Choice {
  return {
    key: id ?? label,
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
      // Closing it this way gives the focus back at once, so that the action finds it where it was.
      document.querySelector<HTMLDialogElement>('dialog:has(.palette)')?.close();
      closeDialog();
      run();
    },
  };
}

function matching(actions: Action[], text: string): Choice[] {
  const words = text.toLowerCase().split(/\s+/);
  const has = (name: string): boolean => words.every((word) => name.toLowerCase().includes(word));
  const named = actions.filter(({ label }) => has(label));
  const described = actions.filter(({ label, about }) => about && has(`${label} ${about}`));
  return [...new Set([...named, ...described])].map(toChoice);
}

function goToCard({ id }: Capture): void {
  closeDialog();
  activeTabId.value = 'feed';
  void (isPanelUrl(location.href) || isOffered(SELECT_ALL)
    ? showCapture(id)
    : openWorkspace(`feed/${encodeURIComponent(id)}`));
}

function actionsOn(capture: Capture, activeSessionId: string): Action[] {
  const { connect, tag, flag, remove, using, filing } = captureActions(capture, activeSessionId);
  const reweigh = (weight: Weight): unknown => changeWeight(capture.id, weight);
  return [...using, connect, ...filing, tag, flag, ...weightActions(reweigh, capture.weight), remove].filter(
    ({ disabled }) => !disabled,
  );
}

function FoundCapture({ capture, onBack }: { capture: Capture; onBack(): void }): JSX.Element {
  const text = useSignal('');
  const show = { label: 'Show in the feed', icon: Rows3, run: () => goToCard(capture) };
  const choices = matching([show, ...actionsOn(capture, useActiveFiling().session.id)], text.value);
  return (
    <>
      <div class="row palette-subject">
        <IconButton icon={ArrowLeft} label="Back" onClick={onBack} />
        <ShortQuote capture={capture} />
      </div>
      <ChoiceBox label="Do with this capture" listLabel="Actions" {...{ text, choices, onBack }} />
      {choices.length === 0 && (
        <p class="quiet" role="status">
          No action has those words.
        </p>
      )}
    </>
  );
}

/** `focused` is the capture whose card had the focus. */
export function Palette({ focused, features }: { focused?: Capture; features: FeatureCommands[] }): JSX.Element {
  const activeFiling = useActiveFiling();
  const typed = useSignal('');
  const found = useSignal<Capture | undefined>(undefined);
  const actions: Action[] = [
    ...(focused ? under('This capture', actionsOn(focused, activeFiling.session.id)) : []),
    ...viewCommands(),
    ...offeredActions(),
    ...SHELL_COMMANDS,
    // The features are the same for as long as the palette is open, and so is the order of their hooks.
    ...features.flatMap(({ useCommands }) => useCommands(activeFiling)),
  ].filter(({ disabled }) => !disabled);
  return (
    <Dialog title="Find or do">
      <div class="palette stack">
        {found.value ? (
          <FoundCapture capture={found.value} onBack={() => (found.value = undefined)} />
        ) : (
          <>
            {focused && (
              <div class="row palette-subject">
                <ShortQuote capture={focused} />
              </div>
            )}
            <CapturePicker
              label="Find a capture or a command"
              sessionId={activeFiling.session.id}
              everywhere
              typed={typed}
              otherChoices={(text) => matching(text.trim() ? [...actions, ...toolsElsewhere(features)] : actions, text)}
              onPick={goToCard}
              onExpand={(capture) => (found.value = capture)}
            />
          </>
        )}
      </div>
    </Dialog>
  );
}
