import { batch, computed, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { wordSaver } from '@/components/library/last-words';
import { offerUndo } from '@/components/library/perform';
import { tellFailure } from '@/components/ui/Snackbar';
import { adviceByCard, checkPlan } from '@/lib/argument/board/checks';
import { applyChanges, type BoardEdit } from '@/lib/argument/board/document';
import { type Outline, outlineOf } from '@/lib/argument/board/outline';
import type { NewWords } from '@/lib/argument/board/outline-edits';
import {
  keyAfterMove,
  moveRow,
  type OutlineDrop,
  placeInWords,
  type RowDestination,
} from '@/lib/argument/board/outline-moves';
import { type CardRow, keyBelow, outlineRows } from '@/lib/argument/board/outline-rows';
import { planOf } from '@/lib/argument/board/plan';
import type { LiveBoard } from '@/lib/argument/jobs/live-board';
import { topOf } from '@/lib/store/history';

/** A row that is being added. It is saved with its first words, so one that is left empty leaves no trace. */
interface Draft {
  id: string;
  /** The row that the user was in. */
  fromKey?: string;
  make(outline: Outline, words: NewWords): BoardEdit;
}

/** A card with no words is in no outline, so a draft is shown as if it had these. */
const STAND_IN = '…';

/** A row, and one of its fields. */
interface Spot {
  key: string;
  field?: string;
}

/** It outlasts the view, so a look at another tab unfolds nothing. */
export const foldedIds = signal<ReadonlySet<string>>(new Set());

export function setFolded(ids: Iterable<string>, isFolded: boolean): void {
  const next = new Set(foldedIds.peek());
  for (const id of ids) next[isFolded ? 'add' : 'delete'](id);
  if (next.size !== foldedIds.peek().size) foldedIds.value = next;
}

/** Under this width the tray is a drawer below the outline, as outline.css has it. */
const isNarrow = (): boolean => matchMedia('(width < 960px)').matches;

/** What every part of one open outline shares. */
export class OutlineState {
  readonly draft = signal<Draft | undefined>(undefined);
  readonly stored = computed(() => outlineOf(planOf(this.board.document.value)));
  readonly outline = computed(() => {
    const [stored, draft] = [this.stored.value, this.draft.value];
    if (!draft || stored.plan.cards.has(draft.id)) return stored;
    const { changes } = draft.make(stored, { id: draft.id, text: STAND_IN });
    return outlineOf(planOf(applyChanges(stored.plan.document, changes)));
  });
  readonly rows = computed(() => outlineRows(this.outline.value, foldedIds.value));
  readonly driftedIds = signal<ReadonlySet<string>>(new Set());
  /** The argument is painted first, and its weak spots and the tray a frame later. */
  readonly isPainted = signal(false);
  readonly advice = computed(() =>
    adviceByCard(this.isPainted.value ? checkPlan(this.stored.value.plan, this.driftedIds.value) : []),
  );
  /** The row of the outline that last had the focus. */
  readonly currentKey = signal<string | undefined>(undefined);
  readonly current = computed(() => this.rowAt(this.currentKey.value));
  /** What should take the focus as soon as it is drawn. */
  readonly sought = signal<Spot | undefined>(undefined);
  /** The field that is being written in, which shows even while it is empty. */
  readonly writing = signal<Spot | undefined>(undefined);
  /** The row at the top of what is in sight. */
  readonly topKey = signal<string | undefined>(undefined);
  readonly dragged = signal<CardRow | undefined>(undefined);
  readonly drop = signal<OutlineDrop | undefined>(undefined);
  readonly isTrayOpen = signal(!isNarrow());
  readonly announcement = signal('');
  /** Settles once the edits made so far are on disk. */
  saved: Promise<unknown> = Promise.resolve();

  private readonly wordSaver: LiveBoard['apply'];

  constructor(
    readonly board: LiveBoard,
    ending: AbortSignal,
  ) {
    this.wordSaver = wordSaver(board, ending);
  }

  rowAt(key: string | undefined): CardRow | undefined {
    const row = this.rows.value.find((each) => each.key === key);
    return row && 'card' in row ? row : undefined;
  }

  /** With `done`, it says so afterwards and offers Undo. */
  apply(edit: BoardEdit, done?: string | (() => string)): Promise<void> {
    if (edit.changes.length === 0) return Promise.resolve();
    const saving = this.board.apply(edit);
    this.saved = Promise.allSettled([saving]);
    if (!done) return saving;
    const words = typeof done === 'string' ? done : done();
    // Asked for now, it is next in turn, so no later edit can be the step that it finds.
    const step = this.board.inTurn(() => topOf('undo'));
    return saving.then(async () => offerUndo(words, (await step)?.groupId));
  }

  saveWords(edit: BoardEdit): Promise<void> {
    const saving = this.wordSaver(edit);
    this.saved = Promise.allSettled([saving]);
    return saving;
  }

  /** Unfolds whatever hides a row, and puts the focus on it or in one of its fields. */
  goTo(key: string, field?: string): void {
    const [id = ''] = key.split('/');
    const above = [this.outline.peek().claims.get(id)?.heading?.id ?? [], key === id ? [] : id].flat();
    batch(() => {
      setFolded(above, false);
      if (!this.rowAt(key)) return;
      this.currentKey.value = key;
      this.sought.value = { key, field };
      if (field) this.writing.value = { key, field };
    });
  }

  /** `aboveKey` is the row that a new point stands below. */
  startDraft(id: string, make: Draft['make'], aboveKey?: string): void {
    batch(() => {
      this.draft.value = { id, make, fromKey: this.currentKey.peek() };
      this.goTo(aboveKey ? keyBelow(aboveKey, id) : id, 'text');
    });
  }

  /** It stays a draft until it is on disk, so that a failure leaves its words on screen. */
  async saveDraft({ id, make }: Draft, text: string): Promise<void> {
    await this.saveWords(make(this.stored.peek(), { id, text }));
    if (this.draft.peek()?.id === id) this.draft.value = undefined;
  }

  /** The focus goes to the row before, since this one is about to leave. */
  leave({ key }: CardRow): void {
    const rows = this.rows.peek().filter((row) => 'card' in row);
    const index = rows.findIndex((row) => row.key === key);
    const neighbour = rows[index - 1] ?? rows.slice(index + 1).find((row) => !row.key.startsWith(`${key}/`));
    if (neighbour) this.goTo(neighbour.key);
  }

  /**
   * Where the focus does not follow the row, the row goes out of sight, and the snackbar says where to.
   * It also does after a drop, since a hand on the mouse needs an Undo to click.
   */
  move(
    row: CardRow,
    to: RowDestination,
    { isCopy = false, isDropped = false, follows = row.kind !== 'loose' && to.kind !== 'tray' } = {},
  ): void {
    const edit = moveRow(this.outline.peek(), row, to, isCopy);
    batch(() => {
      if (to.kind === 'tray') this.leave(row);
      const whereNow = (): string => placeInWords(this.outline.peek(), row.card, to);
      this.apply(edit, follows && !isDropped ? undefined : whereNow).catch(tellFailure);
      if (!follows) return;
      this.goTo(keyAfterMove(row, to));
      if (!isDropped) this.announcement.value = whereNow();
    });
  }
}

export const OutlineContext = createContext<OutlineState | undefined>(undefined);

export const useOutline = (): OutlineState => useContext(OutlineContext) as OutlineState;
