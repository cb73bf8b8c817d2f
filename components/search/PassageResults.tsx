import type { JSX } from 'preact';
import { showExcerpt } from '@/components/cards/ExcerptDialog';
import { marksIn } from '@/components/cards/Marked';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { WithFormulas } from '@/components/cards/WithFormulas';
import type { Excerpt } from '@/lib/model/answer';
import { asEvidence, excerptsOf, passagesIn } from '@/lib/search/store/evidence';
import { counted } from '@/lib/text/excerpt';
import { around, findMatches } from '@/lib/text/search/matches';
import { type Clause, parseQuery } from '@/lib/text/search/query';
import { Dialog, openDialog } from '../ui/Dialog';
import { withProgress } from '../ui/progress';
import '@/components/cards/answer.css';

const LIMIT = 100;

function PassageWords({ text, clauses }: { text: string; clauses: Clause[] }): JSX.Element {
  const shown = around(text, findMatches(text, clauses)[0] ?? { start: 0, end: 0 });
  return <WithFormulas text={shown} marks={marksIn(shown, clauses)} />;
}

function PassageResults({ text, found, readId }: { text: string; found: Excerpt[]; readId?: string }): JSX.Element {
  const clauses = parseQuery(text);
  const read = (passage: Excerpt): void =>
    showExcerpt(passage, [], () => openDialog(<PassageResults {...{ text, found }} readId={passage.id} />));
  return (
    <Dialog title="In files and conversations" wide>
      <p class="quiet">{found.length === LIMIT ? `The first ${LIMIT} passages` : counted(found.length, 'passage')}</p>
      {found.map((passage) => (
        <button
          key={passage.id}
          type="button"
          class="row-button excerpt whole"
          autofocus={passage.id === readId}
          onClick={() => read(passage)}
        >
          <span class="reading" dir="auto">
            <PassageWords text={passage.text} clauses={clauses} />
          </span>
          <span class="row small quiet">
            <bdi class="truncate">{passage.label}</bdi>
            {passage.modelWritten && <ModelWritten />}
          </span>
        </button>
      ))}
    </Dialog>
  );
}

/** Passages are not in the feed, nor in its index: whole books would slow every search. They are read on request. */
export async function searchPassages(text: string, sessionId: string | undefined): Promise<void> {
  const clauses = parseQuery(text);
  const found = await withProgress('Searching files and conversations', async (report) => {
    const matching = [];
    for await (const { passages, done } of passagesIn(sessionId)) {
      matching.push(
        ...passages.filter((passage) => clauses.every((clause) => findMatches(passage.text, [clause]).length > 0)),
      );
      if (matching.length >= LIMIT) break;
      report(done);
    }
    return excerptsOf(await asEvidence(matching.slice(0, LIMIT)));
  });
  if (found) openDialog(<PassageResults text={text} found={found} />);
}
