import { useSignal } from '@preact/signals';
import { Download, Plus, Table2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { openExport } from '@/components/exchange/export/open-export';
import { useActiveFiling } from '@/components/library/active-filing';
import { useOffer } from '@/components/ui/actions';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import {
  type Matrix,
  type MatrixColumn,
  matrixOf,
  narrowedMatrix,
  type RowOrder,
  sortedRows,
} from '@/lib/argument/board/matrix';
import { counted } from '@/lib/text/excerpt';
import { askForClaim } from '../claims/claim-dialogs';
import { useSessionOutline } from '../claims/use-session-outline';
import { MatrixQuotes } from './MatrixQuotes';
import { MatrixTable, type Spot } from './MatrixTable';
import './matrix.css';

const ORDERS: Record<RowOrder, string> = {
  author: 'Author',
  oldest: 'Year, oldest first',
  newest: 'Year, newest first',
  claims: 'Most claims first',
};

const FILTERS = {
  all: { label: 'All claims', keeps: () => true, none: '' },
  narrow: { label: 'One source', keeps: ({ restsOnOne }) => restsOnOne, none: 'No claim rests on one source' },
  disputed: { label: 'Sources disagree', keeps: ({ isDisputed }) => isDisputed, none: 'No sources disagree' },
} satisfies Record<string, { label: string; keeps(column: MatrixColumn): boolean; none: string }>;
type FilterName = keyof typeof FILTERS;

const EXPORT = { label: 'Export…', icon: Download, run: () => openExport(undefined, 'matrix') };

function NothingFiled({ hasClaims }: { hasClaims: boolean }): JSX.Element {
  return (
    <EmptyState icon={Table2} title={hasClaims ? 'No evidence is filed yet' : 'No claims yet'}>
      <p>
        The matrix shows which of your sources are for and against each claim.{' '}
        {hasClaims ? 'Capture while a claim is active' : 'Make a claim and capture while it is active'}, or choose
        “Attach to a claim” on a card.
      </p>
      {!hasClaims && (
        <Button look="primary" icon={Plus} onClick={askForClaim}>
          New claim
        </Button>
      )}
    </EmptyState>
  );
}

function FilledMatrix({ matrix }: { matrix: Matrix }): JSX.Element {
  const order = useSignal<RowOrder>('author');
  const filterName = useSignal<FilterName>('all');
  const spot = useSignal<Spot>({});
  const showsQuotes = useSignal(false);
  const filter = FILTERS[filterName.value];
  const shown = useMemo(() => {
    const { columns, rows } = narrowedMatrix(matrix, filter.keeps);
    return { columns, rows: sortedRows(rows, order.value) };
  }, [matrix, filter, order.value]);
  useOffer('Matrix', [EXPORT]);

  function closeQuotes(): void {
    showsQuotes.value = false;
    document.querySelector<HTMLElement>('.matrix-table [tabindex="0"]')?.focus();
  }

  return (
    <>
      <header class="matrix-bar row wrap">
        <h1>Matrix</h1>
        <span class="grow quiet small truncate" role="status">
          {counted(shown.rows.filter(({ work }) => work).length, 'source')}, {counted(shown.columns.length, 'claim')}
        </span>
        <fieldset class="row wrap matrix-filters" aria-label="Show only">
          {Object.entries(FILTERS).map(([name, { label, keeps }]) => (
            <Button
              key={name}
              look="ghost"
              aria-pressed={name === filterName.value}
              onClick={() => (filterName.value = name as FilterName)}
            >
              {label} <span class="quiet">{matrix.columns.filter(keeps).length}</span>
            </Button>
          ))}
        </fieldset>
        <label class="row quiet">
          Sort by
          <select value={order.value} onChange={({ currentTarget }) => (order.value = currentTarget.value as RowOrder)}>
            {Object.entries(ORDERS).map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <Button icon={EXPORT.icon} onClick={EXPORT.run}>
          {EXPORT.label}
        </Button>
      </header>
      {shown.columns.length === 0 ? (
        <EmptyState icon={Table2} title={filter.none}>
          <Button onClick={() => (filterName.value = 'all')}>Show all claims</Button>
        </EmptyState>
      ) : (
        // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the Esc of the table and the quotes
        <div class="matrix-body" onKeyDown={({ key }) => key === 'Escape' && showsQuotes.value && closeQuotes()}>
          <MatrixTable
            matrix={shown}
            spot={spot.value}
            isOpen={showsQuotes.value}
            onGoTo={(next) => (spot.value = next)}
            onOpen={() => (showsQuotes.value = true)}
          />
          {showsQuotes.value && <MatrixQuotes matrix={shown} spot={spot.value} onClose={closeQuotes} />}
        </div>
      )}
    </>
  );
}

export function MatrixView(): JSX.Element {
  const { session } = useActiveFiling();
  const outline = useSessionOutline(session.id);
  const matrix = useMemo(() => outline && matrixOf(outline), [outline]);
  return (
    <section class="matrix" aria-label="Matrix" aria-busy={!matrix}>
      {matrix?.rows.length ? (
        <FilledMatrix key={session.id} matrix={matrix} />
      ) : (
        <>
          <header class="matrix-bar row">
            <h1>Matrix</h1>
          </header>
          {matrix && <NothingFiled hasClaims={matrix.columns.length > 0} />}
        </>
      )}
    </section>
  );
}
