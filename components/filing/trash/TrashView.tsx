import { useSignal } from '@preact/signals';
import { RotateCcw, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { handFocusOn } from '@/components/ui/hand-focus-on';
import { Time } from '@/components/ui/Time';
import type { Change } from '@/lib/model/change';
import { claimWords } from '@/lib/model/claim';
import { relationWords } from '@/lib/model/connection';
import { isPdfCopy } from '@/lib/model/copy';
import type { Rows, TableName } from '@/lib/model/tables';
import { listTrash, restoreFromTrash, titleOfSource, whereCapturesWent } from '@/lib/store/trash';
import { holdsUndoneWords, typedWordsOf } from '@/lib/store/undone-words';
import { excerpt } from '@/lib/text/excerpt';
import { askToEmptyTrash } from './empty-trash';
import './trash.css';

/** What the trash lists: a noun for the kind, and the row's own words. */
const KINDS: { [T in TableName]?: (row: Rows[T]) => [noun: string, words: string] } = {
  sessions: ({ name }) => ['Session, with all that it held', name],
  themes: ({ name }) => ['Theme', name],
  subtopics: ({ name }) => ['Subtopic', name],
  sources: ({ csl, citeKey }) => ['Source', csl.title ?? citeKey],
  captures: ({ text, title, kind }) => [
    title ? `Capture from ${title}` : 'Capture',
    text || (kind === 'region' ? 'An image of a region' : 'Its words are lost'),
  ],
  connections: (connection) => ['Connection', relationWords(connection)],
  filedSources: () => ['File or conversation, with its passages', ''],
  copies: (copy) => [isPdfCopy(copy) ? 'Kept PDF' : 'Copy of a page', copy.title || copy.url],
  exchanges: ({ question }) => ['Question, with its answer', question],
  claims: (claim) => ['Claim', claimWords(claim)],
  bearings: ({ relation }) => ['Relation of a capture to a claim', relation],
  privateNotes: ({ text }) => ['Private note', text],
};

const PAGE = 100;

const TYPED_IN: { [T in TableName]?: string } = {
  privateNotes: 'Private note',
  claims: 'Claim',
  boardNodes: 'Card on the board',
};

function Entry({ entry }: { entry: Change }): JSX.Element {
  const { table, id, row, trash } = entry;
  const [noun = '', words = ''] = holdsUndoneWords(id)
    ? [`${TYPED_IN[table]}, as it was before an Undo`, typedWordsOf(table, row ?? {})]
    : (KINDS[table]?.(row as never) ?? []);

  const fileTitle = useQuery(async () => table === 'filedSources' && row && titleOfSource(row.sourceId), [id]);
  async function restore(): Promise<void> {
    handFocusOn('.trash-entry');
    const place = await whereCapturesWent(entry);
    const moved =
      place &&
      `Its captures were moved to “${place.name}”, ${place.isDeleted ? 'which is in the trash' : 'and stay there'}.`;
    return perform(restoreFromTrash(table, id), moved ? `Restored “${words}”, empty. ${moved}` : 'Restored');
  }

  return (
    <li class="trash-entry row">
      <div class="field grow">
        <p class={table === 'captures' ? 'reading clamped' : 'clamped'} dir="auto">
          <WithFormulas
            text={excerpt(fileTitle || words, 400)}
            of={table === 'captures' ? (row as Rows['captures']) : undefined}
          />
        </p>
        <p class="quiet small truncate">
          Deleted {trash && <Time time={trash.at} />} · {noun}
        </p>
      </div>
      <Button icon={RotateCcw} onClick={restore}>
        Restore
      </Button>
    </li>
  );
}

export function TrashView(): JSX.Element {
  const limit = useSignal(PAGE);
  const entries = useQuery(() => listTrash(Object.keys(KINDS) as TableName[], limit.value), [limit.value]);
  return (
    <div class="column">
      <header class="row">
        <h1 class="grow">Trash</h1>
        <Button look="danger" disabled={!entries?.length} onClick={askToEmptyTrash}>
          Empty the trash…
        </Button>
      </header>
      {entries?.length === 0 && (
        <EmptyState icon={Trash2} title="The trash is empty">
          <p>What you delete waits here, with its connections and notes, until you empty it.</p>
        </EmptyState>
      )}
      <ul class="plain-list stack" aria-label="Deleted">
        {entries?.map((entry) => (
          <Boundary key={`${entry.table}/${entry.id}`} name="This entry" as="li">
            <Entry entry={entry} />
          </Boundary>
        ))}
      </ul>
      {entries?.length === limit.value && <Button onClick={() => (limit.value += PAGE)}>Show more</Button>}
    </div>
  );
}
