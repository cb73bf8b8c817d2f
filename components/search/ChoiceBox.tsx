import { type Signal, useSignal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Boundary } from '@/components/ui/Boundary';
import { MAX_QUERY_LENGTH } from '@/lib/text/search/query';
import { Chord } from '../ui/Chord';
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
  onFocus?(): void;
  /** For Backspace in the empty field, and Shift+Tab. */
  onBack?(): void;
}

/** A field with a list to choose from, by the arrow keys or a click. It takes the focus. */
export function ChoiceBox({ label, listLabel, text, choices, onFocus, onBack }: Props): JSX.Element {
  const listId = useId();
  const field = useRef<HTMLInputElement>(null);
  const activeIndex = useSignal(0);
  const active = Math.max(0, Math.min(activeIndex.value, choices.length - 1));
  useLayoutEffect(() => field.current?.focus(), []);
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = (by: number): unknown => (activeIndex.value = (active + by + choices.length) % choices.length || 0);
    const action = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      Enter: () => choices[active]?.pick(),
      Tab: event.shiftKey ? onBack : choices[active]?.expand,
      Backspace: text.value || event.repeat ? undefined : onBack,
    }[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    action();
  }

  return (
    <>
      <input
        ref={field}
        role="combobox"
        dir="auto"
        aria-label={label}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={choices.length > 0 ? `${listId}-${active}` : undefined}
        placeholder={label}
        autocomplete="off"
        maxLength={MAX_QUERY_LENGTH}
        value={text.value}
        onFocus={onFocus}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          text.value = currentTarget.value;
          activeIndex.value = 0;
        }}
      />
      <div id={listId} role="listbox" aria-label={listLabel} class="choices" tabIndex={-1}>
        {choices.map(({ key, content, pick, expand }, index) => (
          <button
            key={key}
            id={`${listId}-${index}`}
            type="button"
            role="option"
            class="row-button row"
            tabIndex={-1}
            aria-selected={index === active}
            aria-description={expand && 'Tab lists its actions'}
            onClick={({ target }) => ((target as Element).closest('.choice-more') ? expand?.() : pick())}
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
