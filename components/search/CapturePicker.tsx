import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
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

interface Props {
  label: string;
  sessionId: string;
  exceptId?: string;
  onPick(capture: Capture): void;
}

/** A search box over a session's captures, with a list to choose one from. Before any typing it lists the newest. */
export function CapturePicker({ label, sessionId, exceptId, onPick }: Props): JSX.Element {
  const listId = useId();
  const text = useSignal('');
  const activeIndex = useSignal(0);
  const listed = useListed({ text: text.value, sessionId, filter: NO_FILTER, limit: LIMIT }, sessionId);
  const captures = listed?.captures.filter(({ id }) => id !== exceptId) ?? [];
  const clauses = useMemo(() => parseQuery(listed?.answer?.text ?? ''), [listed]);
  const active = Math.min(activeIndex.value, captures.length - 1);
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    const capture = captures[active];
    if (!capture) return;
    if (step === 0) onPick(capture);
    else activeIndex.value = (active + step + captures.length) % captures.length;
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
        {captures.map((capture, index) => {
          const [match] = findMatches(capture.text, clauses);
          return (
            <button
              key={capture.id}
              id={`${listId}-${index}`}
              type="button"
              role="option"
              class="row"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => onPick(capture)}
            >
              <WeightMark weight={capture.weight} />
              <span class="grow" dir="auto">
                <Marked text={match ? around(capture.text, match) : excerpt(capture.text, 120)} clauses={clauses} />
                <span class="small quiet truncate">
                  <Marked text={capture.title} clauses={clauses} />
                </span>
              </span>
            </button>
          );
        })}
      </div>
      {listed && captures.length === 0 && listed.answer?.isComplete !== false && (
        <p class="quiet" role="status">
          {listed.answer ? 'Nothing in this session has those words.' : 'This session has no other capture yet.'}
        </p>
      )}
    </>
  );
}
