import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { choose } from '@/components/library/choose';
import { usePadTester } from '@/components/library/use-pad-tester';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { Section, Setting } from '@/components/ui/Section';
import { buttonSixAction, chosenConfig, effectiveConfig } from '@/lib/browser/settings';
import { openShortcutSettings } from '@/lib/browser/shortcuts';
import { chordOf } from '@/lib/capture/page/keys';
import {
  ACTION_LABELS,
  type AssignableAction,
  actionForChord,
  buttonOf,
  PAD_ACTIONS,
  type PadAction,
} from '@/lib/protocol/pad';
import { chordCaps, everydayUseOf, parseChord } from '@/lib/text/chord';

const MODIFIER_KEYS = ['Control', 'Shift', 'Alt', 'AltGraph', 'Meta'];
const LIT_MS = 600;

const SEEN_BY: Record<string, string> = {
  'host-key': 'the helper program',
  'page-key': 'this page',
  command: 'a browser shortcut',
  'command-line': 'argus press',
};

function warningOf(chord: string): string | undefined {
  const use = everydayUseOf(chord);
  return use && `${chordCaps(chord).join('+')} ${use} in most programs, and cannot while ARGUS has it.`;
}

export function PadSection(): JSX.Element | null {
  const config = useStored(effectiveConfig);
  const keybinds = config?.keybinds;
  const buttonSix = useStored(buttonSixAction);
  const recording = useSignal<PadAction | null>(null);
  const warnedOf = useSignal('');
  const isTesting = useSignal(false);
  const lit = useSignal<{ action: PadAction; seenBy: string[] } | null>(null);
  const message = useSignal<{ text: string; failed?: boolean }>({ text: '' });

  function refuseClash(action: PadAction): void {
    const chord = chordCaps(keybinds?.[action] ?? '').join('+');
    message.value = { text: `${chord} is taken by “${ACTION_LABELS[action]}”. Press another key.`, failed: true };
  }

  usePadTester(isTesting.value || recording.value !== null, ({ action, trigger }) => {
    // Where the host keeps a bound chord from the browser, its report is the only sign of a clash.
    if (recording.value && recording.value !== action && trigger === 'host-key') refuseClash(action);
    if (!isTesting.value) return;
    const seenBy = [
      ...new Set([...(lit.value?.action === action ? lit.value.seenBy : []), SEEN_BY[trigger] ?? trigger]),
    ];
    const press = { action, seenBy };
    lit.value = press;
    const name = buttonOf(action) ? `Button ${buttonOf(action)}` : ACTION_LABELS[action];
    message.value = { text: `${name}, seen by ${seenBy.join(' and ')}.` };
    setTimeout(() => lit.value === press && (lit.value = null), LIT_MS);
  });
  if (!keybinds) return null;

  async function bind(action: PadAction, chord: string): Promise<void> {
    await choose({ keybinds: { ...(await chosenConfig.get()).keybinds, [action]: chord } });
    recording.value = null;
    const state = chord ? `is now ${chordCaps(chord).join('+')}` : 'has no key now';
    message.value = { text: `“${ACTION_LABELS[action]}” ${state}.` };
  }

  async function record(action: PadAction, event: KeyboardEvent): Promise<void> {
    const pressed = chordOf(event);
    if (!pressed || !keybinds || MODIFIER_KEYS.includes(event.key) || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    const parsed = parseChord(pressed);
    const holder = actionForChord(keybinds, pressed);
    if (event.key === 'Escape') recording.value = null;
    else if (pressed === 'backspace') await bind(action, '');
    else if ('problem' in parsed) message.value = { text: `${parsed.problem}.`, failed: true };
    else if (holder && holder !== action) refuseClash(holder);
    else if (warningOf(pressed) && warnedOf.value !== pressed) {
      warnedOf.value = pressed;
      message.value = { text: `${warningOf(pressed)} Press another key, or this one again to take it.`, failed: true };
    } else await bind(action, parsed.chord);
  }

  return (
    <Section
      title="Pad"
      about="A macro pad is a small extra keyboard. Choose a button, then press the key that yours sends for it. F13 to F24 work too."
    >
      <p class="quiet">
        With no pad, use the{' '}
        <Button look="link" onClick={openShortcutSettings}>
          browser’s shortcuts
        </Button>
        . They also work in the address bar.
      </p>
      <div class="pad">
        {PAD_ACTIONS.map((action) => (
          <Button
            key={action}
            class={lit.value?.action === action ? 'pad-button lit' : 'pad-button'}
            aria-pressed={recording.value === action}
            data-records-keys={recording.value === action || undefined}
            onClick={() => {
              recording.value = action;
              warnedOf.value = '';
              isTesting.value = false;
              message.value = { text: 'Press the new key, Backspace for none, or Esc to keep this one.' };
            }}
            onKeyDown={(event) => recording.value === action && record(action, event)}
            onBlur={() => (recording.value = null)}
          >
            <span class="field">
              <span class="quiet small">{buttonOf(action)}</span>
              {ACTION_LABELS[action === 'reserved' ? (buttonSix ?? action) : action]}
            </span>
            {recording.value === action ? 'Press a key…' : <Chord chord={keybinds[action]} />}
          </Button>
        ))}
      </div>
      <div class="row wrap">
        <Button
          aria-pressed={isTesting.value}
          onClick={() => {
            isTesting.value = !isTesting.value;
            message.value = { text: isTesting.value ? 'Press each button. It lights here and does nothing else.' : '' };
          }}
        >
          Test the pad
        </Button>
        <Button onClick={() => choose({ keybinds: undefined })}>Reset keys</Button>
        <span role="status" class={message.value.failed ? 'problem' : 'quiet'}>
          {message.value.text}
        </span>
      </div>
      {Object.values(keybinds)
        .flatMap((chord) => warningOf(chord) ?? [])
        .map((warning) => (
          <p key={warning} class="problem">
            {warning}
          </p>
        ))}
      <Setting
        title="Use these keys in other applications too"
        about="The helper program then listens for them, and passes on no other key. Switched off, nothing listens, and the keys work inside the browser."
      >
        <input
          type="checkbox"
          checked={config.global_keys}
          onChange={({ currentTarget }) => choose({ global_keys: currentTarget.checked })}
        />
      </Setting>
      <Setting title="Button 6" about="Give it any action.">
        <select
          value={buttonSix ?? ''}
          onChange={({ currentTarget: { value } }) => buttonSixAction.set((value as AssignableAction) || null)}
        >
          {PAD_ACTIONS.map((action) => (
            <option key={action} value={action === 'reserved' ? '' : action}>
              {ACTION_LABELS[action]}
            </option>
          ))}
        </select>
      </Setting>
    </Section>
  );
}
