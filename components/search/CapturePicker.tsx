import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useMemo } from 'preact/hooks';
import type { Capture } from '@/lib/model/capture';
import { excerpt } from '@/lib/model/excerpt';
import { around, findMatches } from '@/lib/search/matches';
import { MAX_QUERY_LENGTH, parseQuery } from '@/lib/search/query';
import { WeightMark } from '../ui/WeightLabel';
import { Marked } from './Marked';
import { startSearch } from './search-client';
import { useListed } from './use-captures';
import './capture-picker.css';

const NO_FILTER = {};
const LIMIT = 30;

export interface Choice {
  key: string;
  content: ComponentChildren;
  pick(): void;
}

interface Props {
  label: string;
  sessionId: string;
  /** Has typing search every session. */
  everywhere?: boolean;
  exceptId?: string;
  /** What to offer above the captures, for the text typed so far. */
  otherChoices?(text: string): Choice[];
  onPick(capture: Capture): void;
}

function CaptureLine({ capture, clauses }: { capture: Capture; clauses: ReturnType<typeof parseQuery> }): JSX.Element {
  const [match] = findMatches(capture.text, clauses);
  return (
    <>
      <WeightMark weight={capture.weight} />
      <span class="grow" dir="auto">
        <Marked text={match ? around(capture.text, match) : excerpt(capture.text, 120)} clauses={clauses} />
        <span class="small quiet truncate">
          <Marked text={capture.title} clauses={clauses} />
        </span>
      </span>
    </>
  );
}

/** A search box over a session's captures, with a list to choose one from. Before any typing it lists the newest. */
export function CapturePicker({ label, sessionId, everywhere, exceptId, otherChoices, onPick }: Props): JSX.Element {
  const listId = useId();
  const text = useSignal('');
  const activeIndex = useSignal(0);
  const listed = useListed(
    { text: text.value, sessionId: everywhere ? undefined : sessionId, filter: NO_FILTER, limit: LIMIT },
    sessionId,
  );
  const captures = listed?.captures.filter(({ id }) => id !== exceptId) ?? [];
  const clauses = useMemo(() => parseQuery(listed?.answer?.text ?? ''), [listed]);
  const choices: Choice[] = [
    ...(otherChoices?.(text.value) ?? []),
    ...captures.map((capture) => ({
      key: capture.id,
      content: <CaptureLine capture={capture} clauses={clauses} />,
      pick: () => onPick(capture),
    })),
  ];
  const active = Math.max(0, Math.min(activeIndex.value, choices.length - 1));
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    if (step === 0) choices[active]?.pick();
    else activeIndex.value = (active + step + choices.length) % choices.length || 0;
  }

  return (
    <>
      <input
        role="combobox"
        dir="auto"
        aria-label={label}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={`${listId}-${active}`}
        placeholder={label}
        autocomplete="off"
        maxLength={MAX_QUERY_LENGTH}
        onFocus={startSearch}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          text.value = currentTarget.value;
          activeIndex.value = 0;
        }}
      />
      <div id={listId} role="listbox" aria-label="Captures" class="capture-picker" tabIndex={-1}>
        {choices.map(({ key, content, pick }, index) => (
          <button
            key={key}
            id={`${listId}-${index}`}
            type="button"
            role="option"
            class="row-button row"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={pick}
          >
            {content}
          </button>
        ))}
      </div>
      {listed && choices.length === 0 && listed.answer?.isComplete !== false && (
        <p class="quiet" role="status">
          {listed.answer
            ? `Nothing ${everywhere ? 'in the library' : 'in this session'} has those words.`
            : 'This session has no other capture yet.'}
        </p>
      )}
    </>
  );
}
