// The records that are unconfirmed, incomplete or doubled, one at a time and each beside its first page.

import { type Signal, useSignal } from '@preact/signals';
import { ArrowLeft, Check, ChevronDown, ChevronUp, CircleCheck } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { perform } from '@/components/library/perform';
import { Boundary } from '@/components/ui/Boundary';
import { Button, IconButton } from '@/components/ui/Button';
import { openDialog } from '@/components/ui/Dialog';
import { EmptyState } from '@/components/ui/EmptyState';
import { tell } from '@/components/ui/Snackbar';
import { VirtualList } from '@/components/ui/VirtualList';
import type { Source } from '@/lib/model/source';
import { titleOf } from '@/lib/sources/citation';
import { readCorrection, type SourceForm } from '@/lib/sources/form';
import { confirmSource, correctSource } from '@/lib/sources/store/edit-sources';
import { settleOffer } from '@/lib/sources/store/look-ups';
import { messageOf } from '@/lib/text/refusal';
import { LookUpProgress, OfferedRecord, takeOffer, useLookUpAction, useOfferedRecord } from './look-up/looking-up';
import { LikelyDoubles, MergeDialog } from './MergeDialog';
import { OpeningPages } from './OpeningPages';
import { editedFields, SourceFields } from './SourceFields';
import { describeStanding, SourceNotices, StandingMark } from './standing';
import type { ListedSources } from './use-sources';
import './needs-look.css';

/** A field is saved as it is left, so nothing typed is lost by going on to another source or view. */
function useCorrections(source: Source): {
  typed: Signal<Partial<SourceForm>>;
  problem: Signal<string>;
  /** Answers whether all of it could be saved. */
  save(): Promise<boolean>;
} {
  const typed = useSignal<Partial<SourceForm>>({});
  const problem = useSignal('');
  const saving = useRef(Promise.resolve(true));

  /** Field by field, so that one which is refused costs no other. */
  async function saveNow(): Promise<boolean> {
    const [sent, refused] = [typed.peek(), new Map<string, string>()];
    for (const [field, text] of Object.entries(editedFields(source, sent))) {
      try {
        await perform(correctSource(source.id, readCorrection({ [field]: text })));
      } catch (error) {
        refused.set(field, messageOf(error));
      }
    }
    const isLeft = ([field, text]: [string, string]): boolean =>
      refused.has(field) || text !== sent[field as keyof SourceForm];
    typed.value = Object.fromEntries(Object.entries(typed.peek()).filter(isLeft));
    problem.value = [...refused.values()].join(' ');
    return refused.size === 0;
  }
  useEffect(
    () => () =>
      void saving.current.then((isSaved) => isSaved || tell({ text: `One field was not saved. ${problem.peek()}` })),
    [],
  );
  return { typed, problem, save: () => (saving.current = saving.current.then(saveNow)) };
}

interface Props {
  source: Source;
  doubles: Source[];
  move(step: number): void;
}

function RecordToCheck({ source, doubles, move }: Props): JSX.Element {
  const pane = useRef<HTMLFormElement>(null);
  const { typed, problem, save } = useCorrections(source);
  const [lookUp, offer] = [useLookUpAction(source), useOfferedRecord(source)];
  const afterSaving = (then: () => unknown) => async () => (await save()) && then();
  useEffect(() => pane.current?.focus({ preventScroll: true }), []);

  const confirm = afterSaving(async () => {
    await perform(confirmSource(source.id), 'Source confirmed');
    await settleOffer(source.id);
    move(1);
  });
  function editFirstGap(): void {
    const gap = pane.current?.querySelector<HTMLElement>('.field:has(.source-missing) :is(input, textarea)');
    (gap ?? pane.current?.querySelector('textarea'))?.focus();
  }
  const leaveFields = afterSaving(() => pane.current?.focus());
  const [next, previous] = [afterSaving(() => move(1)), afterSaving(() => move(-1))];
  const keys: Record<string, () => unknown> = {
    Enter: confirm,
    ArrowDown: next,
    j: next,
    ArrowUp: previous,
    k: previous,
    e: editFirstGap,
    l: afterSaving(lookUp.run),
    m: () => openDialog(<MergeDialog source={source} doubles={doubles} />),
    u: () => offer && takeOffer(source, offer),
  };

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey, altKey, repeat, isComposing } = event;
    const isTyping = (target as Element).matches('input, textarea, select');
    const isOneLine = (target as Element).matches('input, .one-line');
    let action: (() => unknown) | undefined;
    if (isComposing || altKey) return;
    if (ctrlKey || metaKey) action = key === 'Enter' ? confirm : undefined;
    else if (isTyping) action = key === 'Escape' || (key === 'Enter' && isOneLine) ? leaveFields : undefined;
    else if (key !== 'Enter' || target === pane.current) action = keys[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not confirm records which nobody has seen.
    if (!repeat || action === next || action === previous) void action();
  }

  return (
    <form
      ref={pane}
      class="needs-look-record"
      aria-label={`Record of ${titleOf(source)}`}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocusOut={save}
      onSubmit={(event) => event.preventDefault()}
    >
      <div class="stack needs-look-fields">
        <StandingMark source={source} withWords />
        <SourceNotices source={source} />
        {offer && <OfferedRecord source={source} offer={offer} />}
        <LikelyDoubles source={source} doubles={doubles} />
        <SourceFields source={source} typed={typed} />
      </div>
      <footer class="stack">
        {problem.value && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="row wrap">
          <Button look="primary" icon={Check} onClick={confirm}>
            It is right
          </Button>
          <Button icon={lookUp.icon} title={lookUp.about} aria-busy={lookUp.isBusy} onClick={keys.l}>
            {lookUp.label}
          </Button>
          <span class="grow" />
          <IconButton icon={ChevronUp} label="Previous source" onClick={previous} />
          <IconButton icon={ChevronDown} label="Next source" onClick={next} />
        </div>
        <p class="small quiet">
          <kbd>Enter</kbd> it is right · <kbd>E</kbd> edit · <kbd>L</kbd> look up · <kbd>M</kbd> merge
          {offer && (
            <>
              {' '}
              · <kbd>U</kbd> use the record found
            </>
          )}{' '}
          · <kbd>↑</kbd> <kbd>↓</kbd> skip
        </p>
      </footer>
    </form>
  );
}

/** `children` choose whose sources these are. */
export function NeedsLook({
  sources,
  doubles,
  offeredIds,
  needingLook,
  children,
}: ListedSources & { children: ComponentChildren }): JSX.Element {
  // The source that is shown stays until the user leaves it, and the others keep their order, whatever is mended meanwhile.
  const chosenId = useSignal<string | undefined>(undefined);
  const order = useRef(new Map<string, number>()).current;
  for (const { id } of needingLook) if (!order.has(id)) order.set(id, order.size);
  const pinned = sources?.find(({ id }) => id === chosenId.value);
  const queue = [...new Set([...needingLook, ...(pinned ? [pinned] : [])])].sort(
    (a, b) => (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0),
  );
  const place = order.get(chosenId.value ?? '') ?? 0;
  const source = pinned ?? queue.find(({ id }) => (order.get(id) ?? 0) >= place) ?? queue[0];
  const latest = useRef(queue);
  latest.current = queue;
  useEffect(() => void (chosenId.value = source?.id), [source?.id]);

  function move(step: number): void {
    const index = latest.current.findIndex(({ id }) => id === source?.id);
    const other = latest.current.at((index + step) % latest.current.length);
    chosenId.value = other?.id === source?.id ? undefined : other?.id;
  }

  return (
    <section class="needs-look" aria-label="Needs a look">
      <header class="row wrap">
        <a class="row sources-up" href="#sources">
          <ArrowLeft aria-hidden />
          Sources
        </a>
        <h1>Needs a look</h1>
        <span class="grow quiet" role="status">
          {needingLook.length > 0 && `${needingLook.length.toLocaleString('en')} left`}
        </span>
        {children}
        <LookUpProgress />
      </header>
      {sources && !source && (
        <EmptyState icon={CircleCheck} title="Every record is confirmed">
          <p>
            A source comes here when its record was only read from the page, lacks a detail, or seems to be there twice.
          </p>
        </EmptyState>
      )}
      {source && (
        <>
          <div class="needs-look-list">
            <VirtualList data={queue}>
              {(each: Source) => (
                <button
                  key={each.id}
                  type="button"
                  class="row-button source-row"
                  aria-pressed={each.id === source.id}
                  ref={(row) => void (each.id === source.id && row?.scrollIntoView({ block: 'nearest' }))}
                  onClick={() => {
                    chosenId.value = each.id;
                    document.querySelector<HTMLElement>('.needs-look-record')?.focus();
                  }}
                >
                  <bdi class="source-row-title truncate">{titleOf(each)}</bdi>
                  <span class="small quiet truncate">
                    {doubles.has(each.id)
                      ? 'Seems to be here twice'
                      : offeredIds.has(each.id)
                        ? 'A record was found'
                        : describeStanding(each).brief}
                  </span>
                </button>
              )}
            </VirtualList>
          </div>
          <Boundary key={source.id} name="This source" retryOn={source} fills>
            <OpeningPages source={source} />
            <RecordToCheck source={source} doubles={doubles.get(source.id) ?? []} move={move} />
          </Boundary>
        </>
      )}
    </section>
  );
}
