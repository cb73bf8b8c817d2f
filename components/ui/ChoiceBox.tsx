import { type Signal, useSignal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren, JSX, RefObject, TargetedInputEvent } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Boundary } from './Boundary';
import { Chord } from './Chord';
import './choice-box.css';

export interface Choice {
  key: string;
  content: ComponentChildren;
  pick(): void;
  /** Lists what else can be done with it. */
  expand?(): void;
}

interface Props {
  label: string;
  listLabel: string;
  text: Signal<string>;
  choices: Choice[];
  /** The choice that Enter picks until an arrow key moves on. With -1, Enter picks nothing. */
  likeliest?: number;
  maxLength?: number;
  /** What stands between the field and its list. */
  children?: ComponentChildren;
  fieldRef?: RefObject<HTMLInputElement | null>;
  onFocus?(): void;
  /** Called once `text` has what was typed. */
  onInput?(event: TargetedInputEvent<HTMLInputElement>): void;
  /** The key also goes on, to close whatever holds the field. */
  onEscape?(): void;
  /** For Backspace in the empty field, and Shift+Tab. */
  onBack?(): void;
}

/** A field with a list to choose from, by the arrow keys or a click. It takes the focus. */
export function ChoiceBox(props: Props): JSX.Element {
  const { label, listLabel, text, choices, likeliest = 0, maxLength, children, fieldRef } = props;
  const { onFocus, onInput, onEscape, onBack } = props;
  const listId = useId();
  const ownRef = useRef<HTMLInputElement>(null);
  const field = fieldRef ?? ownRef;
  const movedTo = useSignal<number | undefined>(undefined);
  const active = Math.min(movedTo.value ?? likeliest, choices.length - 1);
  useLayoutEffect(() => field.current?.focus(), []);
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active]);

  function choose(choice?: Choice): void {
    movedTo.value = undefined;
    choice?.pick();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') onEscape?.();
    const moveTo = (index: number): unknown => (movedTo.value = index % choices.length || 0);
    const action = {
      ArrowDown: () => moveTo(active + 1),
      ArrowUp: () => moveTo((active > 0 ? active : choices.length) - 1),
      Enter: () => choose(choices[active]),
      Tab: event.shiftKey ? onBack : choices[active]?.expand,
      Backspace: text.value || event.repeat ? undefined : onBack,
    }[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  return (
    <>
      <input
        ref={field}
        role="combobox"
        dir="auto"
        aria-label={label}
        aria-expanded={choices.length > 0}
        aria-controls={listId}
        aria-activedescendant={active >= 0 ? `${listId}-${active}` : undefined}
        placeholder={label}
        autocomplete="off"
        maxLength={maxLength}
        value={text.value}
        onFocus={onFocus}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          [text.value, movedTo.value] = [event.currentTarget.value, undefined];
          onInput?.(event);
        }}
      />
      {children}
      <div id={listId} role="listbox" aria-label={listLabel} class="choices" tabIndex={-1}>
        {choices.map(({ key, content, expand }, index) => (
          <button
            key={key}
            id={`${listId}-${index}`}
            type="button"
            role="option"
            class="row-button row"
            tabIndex={-1}
            aria-selected={index === active}
            aria-description={expand && 'Tab lists its actions'}
            onMouseDown={(event) => event.preventDefault()}
            onClick={({ target }) =>
              (target as Element).closest('.choice-more') ? expand?.() : choose(choices[index])
            }
          >
            <Boundary
              name="This entry"
              retryOn={content}
              frame={() => <span class="grow quiet">This entry cannot be shown</span>}
            >
              {content}
            </Boundary>
            {expand && (
              <span class="choice-more row small quiet" title="Actions" aria-hidden="true">
                <span>Actions</span>
                <Chord chord="tab" />
                <ChevronRight />
              </span>
            )}
          </button>
        ))}
      </div>
    </>
  );
}
