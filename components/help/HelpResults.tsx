import type { JSX } from 'preact';
import { WithMarks } from '@/components/ui/WithMarks';
import { counted, excerpt } from '@/lib/text/excerpt';
import { STOP_WORDS } from '@/lib/text/search/keyword-index';
import { around, findMatches, joinSpans } from '@/lib/text/search/matches';
import { type Clause, parseQuery } from '@/lib/text/search/query';
import { CONTENTS_PAGE, MANUAL, wordsOfTokens } from './manual';

const MOST_RESULTS = 20;
const EXCERPT_LENGTH = 160;

const ENTRIES = [...MANUAL.values()]
  .filter(({ name }) => name !== CONTENTS_PAGE)
  .flatMap(({ title, sections }) =>
    sections.map(({ address, heading, depth, tokens }) => ({
      address,
      title: depth === 1 ? title : `${title} › ${heading}`,
      text: wordsOfTokens(tokens),
    })),
  );

/** People ask Help questions, so "how do I" must not narrow the search. Its pages have no tags for a # to find. */
function tellingClauses(query: string): Clause[] {
  const clauses = parseQuery(query.replace(/[#＃]/g, ' '));
  const telling = clauses.filter((clause) => clause.length > 1 || !STOP_WORDS.has(clause[0]?.key ?? ''));
  return telling.length > 0 ? telling : clauses;
}

/** The sections that have most of the words. Those with them in the title come first, and then those with them most often. */
function search(clauses: Clause[]): typeof ENTRIES {
  const scored = ENTRIES.map((entry) => {
    const [inTitle, inText] = [findMatches(entry.title, clauses), findMatches(entry.text, clauses)];
    const distinct = (matches: typeof inText): number => new Set(matches.map(({ clause }) => clause)).size;
    return { entry, words: distinct([...inTitle, ...inText]), titled: distinct(inTitle), often: inText.length };
  });
  const most = Math.max(1, ...scored.map(({ words }) => words));
  return scored
    .filter(({ words }) => words === most)
    .sort((a, b) => b.titled - a.titled || b.often - a.often)
    .map(({ entry }) => entry);
}

export function HelpResults({ query }: { query: string }): JSX.Element {
  const clauses = tellingClauses(query);
  const results = search(clauses).slice(0, MOST_RESULTS);
  const marked = (text: string): JSX.Element => <WithMarks text={text} marks={joinSpans(findMatches(text, clauses))} />;
  return (
    <>
      <h1>Search</h1>
      <p class="quiet" role="status">
        {results.length > 0 ? counted(results.length, 'result') : 'No page has these words. Try others.'}
      </p>
      <ul class="plain-list help-results">
        {results.map(({ address, title, text }) => {
          const [first] = findMatches(text, clauses);
          return (
            <li key={address}>
              <a href={`#${address}`}>{title}</a>
              <p>{marked(first ? around(text, first, EXCERPT_LENGTH) : excerpt(text, EXCERPT_LENGTH))}</p>
            </li>
          );
        })}
      </ul>
    </>
  );
}
