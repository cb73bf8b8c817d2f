import { batch, computed, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { checkPlan } from '@/lib/argument/board/checks';
import type { BoardEdit } from '@/lib/argument/board/document';
import { foldedLinks } from '@/lib/argument/board/folded-links';
import type { Rectangle } from '@/lib/argument/board/geometry';
import { setCollapsed } from '@/lib/argument/board/node-edits';
import { type Card, planOf } from '@/lib/argument/board/plan';
import { phasesOf } from '@/lib/argument/board/prisma';
import { type BoardScene, isHidden, sceneOf } from '@/lib/argument/board/scene';
import { talliesOf } from '@/lib/argument/board/tallies';
import type { Point } from '@/lib/argument/point';
import type { BoardBinding } from './binding';

/** What the canvas lets the rest of the board do with its view. */
export interface Camera {
  centre(): Point;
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
  readonly folded = computed(() => foldedLinks(this.scene.value));
  readonly phases = computed(() => phasesOf(this.plan.value));
  readonly tallies = computed(() => talliesOf(this.plan.value, this.phases.value));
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

  constructor(readonly binding: BoardBinding) {}

  edit(make: (scene: BoardScene) => BoardEdit): Promise<void> {
    const edit = make(this.scene.peek());
    return edit.changes.length > 0 ? this.binding.apply(edit) : Promise.resolve();
  }

  select(nodeIds: Iterable<string>, linkId?: string): void {
    batch(() => {
      this.selectedIds.value = new Set(nodeIds);
      this.selectedLinkId.value = linkId;
    });
  }

  /** Selects a node and brings it into view, out of a collapsed section if need be. */
  reveal(id: string): void {
    const placed = this.scene.peek().placed.get(id);
    if (!placed) return;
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
