// What the search finds beside captures.

import type { JSX } from 'preact';
import { Marked, marksIn } from '@/components/cards/Marked';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { useActiveFiling } from '@/components/library/active-filing';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { shownClauses, unfoldedSourceIds } from '@/components/library/search-state';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { tell } from '@/components/ui/Snackbar';
import { KINDS } from '@/lib/argument/board/kinds';
import { goTo } from '@/lib/filing/store/position';
import type { BoardNode } from '@/lib/model/board';
import type { Claim } from '@/lib/model/claim';
import type { Source } from '@/lib/model/source';
import type { FoundWords } from '@/lib/search/found-words';
import type { FoundRow } from '@/lib/search/search-index';
import { recordFields } from '@/lib/search/source-fields';
import type { FoundText } from '@/lib/search/store/library-search';
import { readFoundRow } from '@/lib/search/store/searched-fields';
import { authorYear, titleOf, whereOf } from '@/lib/sources/citation';
import { privateNotesOn } from '@/lib/store/queries/notes';
import { around, findMatches } from '@/lib/text/search/matches';
import { openWords, WhereFound } from './found-words';
import type { OtherResult } from './use-captures';

/** Three lines hold about so many characters in a narrow panel. */
const SHOWN_LENGTH = 85;

/** A long text from its first match on, so that the match is in sight. */
function Matching({ text }: { text: string }): JSX.Element {
  const [first] = findMatches(text.slice(0, 20_000), shownClauses.value);
  const shown = first && first.end > SHOWN_LENGTH ? around(text, first, 300) : text.slice(0, 600);
  return (
    <span class="reading clamped" dir="auto">
      <WithFormulas text={shown} marks={marksIn(shown)} />
    </span>
  );
}

const firstMatching = (texts: string[]): string | undefined => texts.find((text) => marksIn(text).length > 0);

function BoardResult({ row }: { row: Claim | BoardNode }): JSX.Element {
  const isOfThisSession = useActiveFiling().session.id === row.sessionId;
  const show = (): Promise<void> => openWorkspace(`board/${row.id}`);
  const run = (): Promise<void> => perform(goTo({ sessionId: row.sessionId })).then(show);
  const offer = (): void => tell({ text: 'That is in another session.', action: { label: 'Switch to it', run } });
  const texts = 'fields' in row ? Object.values(row.fields) : [row.text];
  return (
    <button type="button" class="row-button found-result" onClick={isOfThisSession ? show : offer}>
      <Matching text={firstMatching(texts) ?? texts.join(' ')} />
      <span class="small quiet">
        {'fields' in row ? `${row.label ?? KINDS[row.kind].name} on the board` : 'Claim'}
        {!isOfThisSession && ', in another session'}
      </span>
    </button>
  );
}

function SourceResult({ source }: { source: Source }): JSX.Element {
  const notes = useQuery(() => privateNotesOn({ sourceId: source.id }), [source.id]) ?? [];
  const [title, line] = [titleOf(source), [authorYear(source.csl), whereOf(source.csl)].filter(Boolean).join(' · ')];
  const unseen = firstMatching([title, line])
    ? undefined
    : firstMatching([...recordFields(source), ...notes.map(({ text }) => text)]);
  const [match] = findMatches(unseen ?? '', shownClauses.value);
  return (
    <button
      type="button"
      class="row-button found-result"
      onClick={() => openWorkspace(`sources/${encodeURIComponent(source.id)}`)}
    >
      <bdi class="found-title clamped">
        <Marked text={title} />
      </bdi>
      <bdi class="small quiet truncate">
        <Marked text={line} />
      </bdi>
      {unseen && match && (
        <bdi class="unseen-match small">
          <Marked text={around(unseen, match)} />
        </bdi>
      )}
    </button>
  );
}

function RowResult({ found }: { found: FoundRow }): JSX.Element | null {
  const row = useQuery(() => readFoundRow(found), [found.table, found.id]);
  if (!row) return <div class="found-result" />;
  return 'csl' in row ? <SourceResult source={row} /> : <BoardResult row={row} />;
}

function WordsResult({ words }: { words: FoundWords }): JSX.Element {
  return (
    <button type="button" class="row-button found-result" onClick={() => openWords(words)}>
      <Matching text={words.text} />
      <WhereFound words={words} />
    </button>
  );
}

function TextResult({ text: { sourceId, count, words } }: { text: FoundText }): JSX.Element {
  const others = unfoldedSourceIds.value.filter((id) => id !== sourceId);
  const isUnfolded = others.length < unfoldedSourceIds.value.length;
  return (
    <>
      {words.map((each) => (
        <WordsResult key={each.id} words={each} />
      ))}
      {(isUnfolded || (count > 1 && words.length === 1)) && (
        <Button
          look="link"
          aria-expanded={isUnfolded}
          onClick={() => (unfoldedSourceIds.value = isUnfolded ? others : [...others, sourceId])}
        >
          {isUnfolded ? 'Only the best' : `${(count - 1).toLocaleString('en')} more in this text`}
        </Button>
      )}
    </>
  );
}

export function OtherResultRow({ result }: { result: OtherResult }): JSX.Element {
  return (
    <>
      {result.heading && <h2 class="found-heading small quiet">{result.heading}</h2>}
      <div class="found-card">
        {'row' in result ? <RowResult found={result.row} /> : <TextResult text={result.text} />}
      </div>
    </>
  );
}
