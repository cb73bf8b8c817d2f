import { batch, computed, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { checkPlan } from '@/lib/argument/board/checks';
import { focusOn } from '@/lib/argument/board/clusters';
import type { BoardEdit } from '@/lib/argument/board/document';
import { foldedLinks } from '@/lib/argument/board/folded-links';
import type { Rectangle } from '@/lib/argument/board/geometry';
import { setCollapsed } from '@/lib/argument/board/node-edits';
import { outlineOf } from '@/lib/argument/board/outline';
import { type Card, planOf } from '@/lib/argument/board/plan';
import { phasesOf } from '@/lib/argument/board/prisma';
import { inheritRoutes } from '@/lib/argument/board/routes';
import { type BoardScene, isHidden, type Placed, sceneOf } from '@/lib/argument/board/scene';
import { summarySizes } from '@/lib/argument/board/summaries';
import { talliesOf } from '@/lib/argument/board/tallies';
import type { Point } from '@/lib/argument/point';
import type { BoardBinding } from './binding';

/** What the canvas lets the rest of the board do with its view. */
export interface Camera {
  centre(): Point;
  /** The view's width over its height. */
  shape(): number;
  /** How much of the board fits across the view while its cards are easily read. */
  readableWidth(): number;
  /** Gives a call that comes back to the present view. */
  remember(): () => void;
  show(box: Rectangle): void;
  /** From now until the user looks elsewhere, it keeps the board in view, or its corner if it is large. */
  follow(): void;
  showAll(): void;
  zoomBy(factor: number): void;
  panBy(offset: Point): void;
}

/** What every part of one open board shares. */
export class BoardState {
  readonly plan = computed(() => planOf(this.binding.document.value));
  readonly scene = computed(() => sceneOf(this.plan.value));
  readonly outline = computed(() => outlineOf(this.plan.value));
  private readonly focusedId = signal<string | undefined>(undefined);
  /** The claim for which the canvas hides all else. */
  readonly focused = computed(() => {
    const id = this.view.value === 'canvas' ? this.focusedId.value : undefined;
    return id && this.scene.value.placed.has(id) ? this.outline.value.claims.get(id) : undefined;
  });
  /** What the canvas draws. Edits are made on `scene`, so a focus writes nothing. */
  readonly shown = computed((): BoardScene => {
    const [scene, claim] = [this.scene.value, this.focused.value];
    if (claim) return focusOn(scene, claim, this.camera?.readableWidth());
    if (this.lastWhole) inheritRoutes(scene, this.lastWhole);
    this.lastWhole = scene;
    return scene;
  });
  private lastWhole: BoardScene | undefined;
  readonly folded = computed(() => foldedLinks(this.shown.value));
  /** The zoom in coarse steps, while it is too far out for cards to be read. */
  readonly farZoom = signal<number | undefined>(undefined);
  readonly isFar = computed(() => this.farZoom.value !== undefined);
  readonly summarySizes = computed(() => summarySizes(this.shown.value, this.outline.value, this.farZoom.value ?? 1));
  readonly phases = computed(() => phasesOf(this.plan.value));
  readonly tallies = computed(() => talliesOf(this.scene.value, this.outline.value, this.phases.value));
  readonly advice = computed(() => checkPlan(this.plan.value, this.binding.driftedIds?.value));
  readonly selectedIds = signal<ReadonlySet<string>>(new Set());
  readonly selectedLinkId = signal<string | undefined>(undefined);
  readonly selected = computed((): Card[] =>
    [...this.selectedIds.value].flatMap((id) => this.scene.value.placed.get(id)?.card ?? []),
  );
  readonly selectedLink = computed(() => this.plan.value.links.find(({ id }) => id === this.selectedLinkId.value));
  /** The connector that a dragged warrant would go into. */
  readonly targetLinkId = signal<string | undefined>(undefined);
  /** The node whose first field should take the focus. */
  readonly writingId = signal<string | undefined>(undefined);
  readonly view = signal<'canvas' | 'list'>('canvas');
  camera: Camera | undefined;
  private backFromFocus: (() => void) | undefined;

  constructor(readonly binding: BoardBinding) {}

  edit(make: (scene: BoardScene) => BoardEdit): Promise<void> {
    const edit = make(this.scene.peek());
    return edit.changes.length > 0 ? this.binding.apply(edit) : Promise.resolve();
  }

  saveWords(edit: BoardEdit): Promise<void> {
    return this.binding.saveWords?.(edit) ?? this.edit(() => edit);
  }

  select(nodeIds: Iterable<string>, linkId?: string): void {
    batch(() => {
      this.selectedIds.value = new Set(nodeIds);
      this.selectedLinkId.value = linkId;
    });
  }

  focus(claimId: string): void {
    if (!this.focused.peek()) this.backFromFocus = this.camera?.remember();
    batch(() => {
      this.view.value = 'canvas';
      this.focusedId.value = claimId;
      this.select([claimId]);
    });
    this.camera?.follow();
  }

  unfocus(): void {
    this.focusedId.value = undefined;
    this.backFromFocus?.();
    this.backFromFocus = undefined;
  }

  /** Selects a card and brings it into view, out of a collapsed section or another claim's focus if need be. */
  reveal(id: string): void {
    if (!this.scene.peek().placed.has(id)) return;
    if (!this.shown.peek().placed.has(id)) this.unfocus();
    const placed = this.shown.peek().placed.get(id) as Placed;
    if (placed.section && isHidden(placed)) void this.binding.apply(setCollapsed([placed.section.card], false));
    this.select([id]);
    this.camera?.show(placed.box);
  }

  write(id: string): void {
    this.reveal(id);
    this.writingId.value = id;
  }
}

export const BoardContext = createContext<BoardState | undefined>(undefined);

export const useBoard = (): BoardState => useContext(BoardContext) as BoardState;
