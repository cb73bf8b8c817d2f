import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import {
  RESULT_LABELS,
  searchesAllSessions,
  searchText,
  shownKind,
  shownSearch,
} from '@/components/library/search-state';
import { Button } from '@/components/ui/Button';
import { isDialogOpen } from '@/components/ui/Dialog';
import { indexState, rebuildIndex, startSearch } from '@/lib/search/jobs/search-client';
import type { ResultKind } from '@/lib/search/store/library-search';
import { counted } from '@/lib/text/excerpt';
import { MAX_QUERY_LENGTH } from '@/lib/text/search/query';
import './search.css';

function Summary({ sessionOnly }: { sessionOnly?: boolean }): JSX.Element | null {
  const shown = shownSearch.value;
  const { problem } = indexState.value;
  if (!shown) return null;
  return (
    <div class="row small quiet" data-searched={shown.text} aria-busy={!shown.isComplete}>
      {problem ? (
        <span class="grow problem" role="alert">
          Search has stopped, and your work is safe. {problem}{' '}
          <Button look="link" onClick={rebuildIndex}>
            Rebuild the index
          </Button>
        </span>
      ) : (
        <span class="grow" aria-live="polite">
          {counted(
            sessionOnly ? shown.total : Object.values(shown.totals).reduce((sum, count) => sum + count),
            'result',
          )}
          {!shown.isComplete && ' so far…'}
        </span>
      )}
      {!sessionOnly && (
        <label class="row search-scope">
          <input
            type="checkbox"
            checked={searchesAllSessions.value}
            onChange={({ currentTarget }) => (searchesAllSessions.value = currentTarget.checked)}
          />
          All sessions
        </label>
      )}
    </div>
  );
}

/** Captures come first, and there can be thousands. This is the way past them. */
function KindChoice(): JSX.Element | null {
  const counts = Object.entries(shownSearch.value?.totals ?? {}) as [ResultKind, number][];
  const kinds = counts.filter(([kind, count]) => count > 0 || kind === shownKind.value);
  if (kinds.length < 2 && !shownKind.value) return null;
  return (
    <fieldset class="row wrap search-kinds" aria-label="Show only">
      {kinds.map(([kind, count]) => (
        <Button
          key={kind}
          look="ghost"
          aria-pressed={kind === shownKind.value}
          onClick={() => (shownKind.value = kind === shownKind.value ? undefined : kind)}
        >
          {RESULT_LABELS[kind]} <span class="quiet">{count.toLocaleString('en')}</span>
        </Button>
      ))}
    </fieldset>
  );
}

export function SearchBox({ sessionOnly }: { sessionOnly?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isTyping = (event.target as Element).closest('input, textarea, select, [contenteditable]');
      if (event.key !== '/' || isTyping || isDialogOpen() || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <search class="search">
      <div class="search-field">
        <Search aria-hidden />
        <input
          ref={input}
          type="search"
          dir="auto"
          aria-label="Search"
          aria-keyshortcuts="/"
          placeholder={sessionOnly ? 'Search quotes, sources and notes' : 'Search quotes, notes and whole texts'}
          autocomplete="off"
          maxLength={MAX_QUERY_LENGTH}
          value={searchText.value}
          onFocus={startSearch}
          onInput={({ currentTarget }) => (searchText.value = currentTarget.value)}
        />
      </div>
      <Summary sessionOnly={sessionOnly} />
      {!sessionOnly && <KindChoice />}
    </search>
  );
}
