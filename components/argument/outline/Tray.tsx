import { type Signal, useComputed, useSignal } from '@preact/signals';
import { ChevronDown, ChevronUp, FolderInput, Inbox } from 'lucide-preact';
import type { JSX, Ref } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { copyCitedQuote } from '@/components/cards/cited-quote';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { RegionImage } from '@/components/cards/RegionImage';
import { WeightMark } from '@/components/cards/WeightLabel';
import { useActiveFiling } from '@/components/library/active-filing';
import { Boundary } from '@/components/ui/Boundary';
import { Button, IconButton } from '@/components/ui/Button';
import { openDialog } from '@/components/ui/Dialog';
import { VirtualList, type VirtualListHandle } from '@/components/ui/VirtualList';
import { type OutlineClaim, POINT_ROLES } from '@/lib/argument/board/outline';
import { claimName, endOfSide, likelySide, type OutlineDrop } from '@/lib/argument/board/outline-moves';
import { type CardRow, looseRow } from '@/lib/argument/board/outline-rows';
import { type Card, cardName, cardWords, isHighlight, isModelCard } from '@/lib/argument/board/plan';
import { authorYear, shownTitle } from '@/lib/sources/citation';
import { counted } from '@/lib/text/excerpt';
import { findMatches } from '@/lib/text/search/matches';
import { asksForTag, type Clause, MAX_QUERY_LENGTH, parseQuery } from '@/lib/text/search/query';
import { dropHandlers, useRowDrag } from './dragging';
import { MoveRowDialog } from './MoveRowDialog';
import { chordOfKey, isStrayRepeat } from './OutlineDocument';
import { type OutlineState, useOutline } from './outline-state';
import { CardCitation } from './quotes';

/** More than the lines that a card in the tray shows. */
const SHOWN_LENGTH = 600;

const TO_TRAY: OutlineDrop = { to: { kind: 'tray' }, words: 'Unfile', key: 'the tray', edge: 'on', depth: 0 };

/** Whether a card's words, author, title or tags have every clause. It remembers, since each move asks of all cards again. */
function matcherOf(clauses: Clause[]): (card: Card) => boolean {
  const known = new Map<string, boolean>();
  return ({ text, capture, source }) => {
    if (clauses.length === 0) return true;
    const tags = [...(capture?.tags ?? []), ...(source?.tags ?? [])];
    const words = [text, source && authorYear(source.csl), capture && shownTitle(capture, source), ...tags].join('\n');
    if (!known.has(words)) {
      const found = new Set(findMatches(words, clauses).map(({ clause }) => clause));
      known.set(
        words,
        clauses.every((clause) => found.has(clause) || tags.some((tag) => asksForTag(clause, tag))),
      );
    }
    return known.get(words) as boolean;
  };
}

const askWhere = (state: OutlineState, card: Card): void =>
  openDialog(<MoveRowDialog state={state} row={looseRow(card)} />);

function fileUnder(state: OutlineState, card: Card, claim: OutlineClaim): void {
  const row = looseRow(card);
  state.move(row, endOfSide(claim, likelySide(row)));
}

interface ItemProps {
  card: Card;
  clauses: Clause[];
  /** The claim that one click files it under. */
  target?: OutlineClaim;
  isTabStop: boolean;
  /** The card that shows all of its words. */
  wholeId: Signal<string | undefined>;
  /** The card that should take the focus as soon as it is drawn. */
  soughtId: Signal<string | undefined>;
  onFocus(): void;
}

function TrayItem({ card, clauses, target, isTabStop, wholeId, soughtId, onFocus }: ItemProps): JSX.Element {
  const state = useOutline();
  const { id, capture } = card;
  const box = useRef<HTMLElement>(null);
  const onDragStart = useRowDrag(looseRow(card));
  const isSought = soughtId.value === id;
  useLayoutEffect(() => {
    if (!isSought) return;
    soughtId.value = undefined;
    box.current?.focus({ preventScroll: true });
  }, [isSought]);
  const isWhole = wholeId.value === id;
  const words = isWhole ? card.text : card.text.slice(0, SHOWN_LENGTH);
  const isQuote = capture?.kind === 'quote' && !capture.modelWritten;

  return (
    <div class="tray-slot">
      <article
        ref={box}
        class="tray-item"
        aria-label={`${cardName(card)}: ${cardWords(card, 80)}`}
        tabIndex={isTabStop ? 0 : -1}
        data-unfiled={id}
        draggable
        onFocusIn={onFocus}
        onDragStart={onDragStart}
      >
        <Boundary name="This capture" retryOn={card}>
          {isModelCard(card) && <ModelWritten />}
          {capture?.kind === 'region' && <RegionImage capture={capture} small />}
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the left and right arrows do the same on the card */}
          <p
            class={`${isQuote ? 'reading' : ''} ${isWhole ? 'tray-whole' : 'clamped'}`}
            dir="auto"
            title={isWhole ? undefined : 'Click to read all of it'}
            onClick={() => (wholeId.value = isWhole ? undefined : id)}
          >
            {capture ? <QuoteWords {...{ capture, clauses }} text={words} /> : words}
          </p>
          <div class="outline-line">
            {capture ? <WeightMark weight={capture.weight} /> : <span class="outline-lead">{cardName(card)}</span>}
            <CardCitation card={card} isShort />
            <span class="tray-tools">
              {target?.number && (
                <Button
                  look="ghost"
                  title={`File under ${claimName(target)}, as ${POINT_ROLES[likelySide(looseRow(card))].toLowerCase()}: ${cardWords(target.card, 120)}`}
                  onClick={() => fileUnder(state, card, target)}
                >
                  To {claimName(target)}
                </Button>
              )}
              <IconButton icon={FolderInput} label="File under…" onClick={() => askWhere(state, card)} />
            </span>
          </div>
        </Boundary>
      </article>
    </div>
  );
}

function TrayContents({ searchBox }: { searchBox: Ref<HTMLInputElement> }): JSX.Element {
  const state = useOutline();
  const { themes, claim: active } = useActiveFiling();
  const [text, chosenThemeId] = [useSignal(''), useSignal('')];
  const [currentId, soughtId] = [useSignal<string | undefined>(undefined), useSignal<string | undefined>(undefined)];
  const wholeId = useSignal<string | undefined>(undefined);
  const list = useRef<VirtualListHandle>(null);
  const clauses = useComputed(() => parseQuery(text.value));
  const matches = useComputed(() => matcherOf(clauses.value)).value;
  const { unfiled, claims, plan } = state.stored.value;
  const themeId = themes.find(({ id }) => id === chosenThemeId.value)?.id ?? '';
  const cards = unfiled.filter((card) => (!themeId || card.capture?.themeId === themeId) && matches(card)).reverse();
  const current = state.current.value;
  const target = claims.get((current && 'claim' in current ? current.claim.card.id : active?.id) ?? '');
  const indexOf = (id?: string): number => cards.findIndex((card) => card.id === id);

  function goTo(index: number): void {
    const id = cards[index]?.id;
    if (!id) return;
    [currentId.value, soughtId.value] = [id, id];
    list.current?.scrollToIndex(index, { align: 'nearest' });
  }

  // A card that is filed takes the focus with it, which then goes to the card that has taken its place.
  const lastIndex = useRef(-1);
  const index = indexOf(currentId.value);
  useLayoutEffect(() => {
    const hasLeft = index < 0 && lastIndex.current >= 0 && document.activeElement === document.body;
    if (hasLeft && !state.sought.peek()) goTo(Math.min(lastIndex.current, cards.length - 1));
    lastIndex.current = index;
  }, [index]);

  function onKeyDown(event: KeyboardEvent): void {
    const at = indexOf((event.target as HTMLElement).dataset.unfiled);
    const card = cards[at];
    if (!card) return;
    const run = {
      arrowup: () => goTo(at - 1),
      arrowdown: () => goTo(at + 1),
      arrowright: () => (wholeId.value = card.id),
      arrowleft: () => (wholeId.value = undefined),
      'ctrl+c': () => card.capture && copyCitedQuote(card.capture, card.source),
      home: () => goTo(0),
      end: () => goTo(cards.length - 1),
      enter: () => (target ? fileUnder(state, card, target) : askWhere(state, card)),
      m: () => askWhere(state, card),
      escape: () => state.goTo((current ?? state.rows.peek()[0])?.key ?? ''),
    }[chordOfKey(event)];
    if (!run) return;
    event.preventDefault();
    if (!isStrayRepeat(event)) run();
  }

  const kept = new Set([index, indexOf(state.dragged.value?.key)].filter((each) => each >= 0));
  const emptyWords =
    unfiled.length > 0
      ? 'No unfiled capture matches.'
      : plan.document.captures.size > 0
        ? 'Every capture is filed. Drag one here to unfile it.'
        : 'What you capture while reading waits here, until you file it under a claim.';
  return (
    <>
      <div class="row tray-filters">
        <input
          ref={searchBox}
          type="search"
          class="grow"
          aria-label="Search the unfiled captures"
          placeholder="Search"
          dir="auto"
          maxLength={MAX_QUERY_LENGTH}
          value={text.value}
          onInput={({ currentTarget }) => (text.value = currentTarget.value)}
          onKeyDown={(event) => {
            if ((event.key !== 'ArrowDown' && event.key !== 'Enter') || event.isComposing) return;
            event.preventDefault();
            goTo(0);
          }}
        />
        <select
          aria-label="Theme of the unfiled captures"
          value={themeId}
          onChange={({ currentTarget }) => (chosenThemeId.value = currentTarget.value)}
        >
          <option value="">All themes</option>
          {themes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {cards.length === 0 ? (
        <p class="tray-empty quiet">{emptyWords}</p>
      ) : (
        <section class="tray-list" aria-label="Unfiled captures" onKeyDown={onKeyDown}>
          <VirtualList ref={list} data={state.isPainted.value ? cards : []} itemSize={110} keepMounted={[...kept]}>
            {(card, at) => (
              <TrayItem
                key={card.id}
                {...{ card, target, wholeId, soughtId }}
                clauses={clauses.value}
                isTabStop={at === Math.max(0, index)}
                onFocus={() => (currentId.value = card.id)}
              />
            )}
          </VirtualList>
        </section>
      )}
    </>
  );
}

/** Highlights are counted apart, since they need no place in the argument. */
function countInWords(unfiled: Card[]): string {
  const highlights = unfiled.filter(isHighlight).length;
  const others = (unfiled.length - highlights).toLocaleString('en');
  if (highlights === 0) return others;
  return `${highlights < unfiled.length ? `${others} to file · ` : ''}${counted(highlights, 'highlight')}`;
}

/** What stands under no claim yet, the newest first. */
export function Tray({ searchBox }: { searchBox: Ref<HTMLInputElement> }): JSX.Element {
  const state = useOutline();
  const isOpen = state.isTrayOpen.value;
  const isTarget = useComputed(() => state.drop.value === TO_TRAY).value;
  const canUnfile = (row: CardRow): boolean => row.kind === 'point' && row.point.links.length > 0;
  const { unfiled } = state.stored.value;
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  return (
    <aside
      class="outline-tray"
      aria-label="Unfiled"
      data-open={isOpen || undefined}
      data-target={isTarget || undefined}
      {...dropHandlers(state, (_, row) => (canUnfile(row) ? TO_TRAY : undefined))}
    >
      <Button
        look="ghost"
        class="tray-toggle"
        icon={Inbox}
        aria-expanded={isOpen}
        onClick={() => (state.isTrayOpen.value = !isOpen)}
      >
        Unfiled <span class="grow quiet">{countInWords(unfiled)}</span>
        <Chevron aria-hidden />
      </Button>
      {isOpen && <TrayContents searchBox={searchBox} />}
    </aside>
  );
}
