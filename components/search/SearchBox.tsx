import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { searchesAllSessions, searchText, shownSearch } from '@/components/library/search-state';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { indexState, rebuildIndex, startSearch } from '@/lib/search/jobs/search-client';
import { hasPassages } from '@/lib/search/store/evidence';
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
          {counted(shown.total, 'result')}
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

function AlsoInPassages(): JSX.Element | null {
  const { session } = useActiveFiling();
  if (!useQuery(hasPassages, [])) return null;
  async function search(): Promise<void> {
    const { searchPassages } = await import('./PassageResults');
    await searchPassages(searchText.value, searchesAllSessions.value ? undefined : session.id);
  }
  return (
    <div class="small">
      <Button look="link" onClick={search}>
        Search files and conversations too
      </Button>
    </div>
  );
}

export function SearchBox({ sessionOnly }: { sessionOnly?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isTyping = (event.target as Element).closest('input, textarea, select, [contenteditable], dialog');
      if (event.key !== '/' || isTyping || event.ctrlKey || event.metaKey) return;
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
          placeholder="Search quotes, sources and notes"
          autocomplete="off"
          maxLength={MAX_QUERY_LENGTH}
          value={searchText.value}
          onFocus={startSearch}
          onInput={({ currentTarget }) => (searchText.value = currentTarget.value)}
        />
      </div>
      <Summary sessionOnly={sessionOnly} />
      {shownSearch.value && !sessionOnly && <AlsoInPassages />}
    </search>
  );
}
