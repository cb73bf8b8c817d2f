import { tell } from '@/components/ui/Snackbar';
import type { BoardEdit } from '@/lib/argument/board/document';
import { freeSpotNear } from '@/lib/argument/board/free-space';
import { CARD, centreOf, GAP, PITCH, SECTION_HEADER } from '@/lib/argument/board/geometry';
import { connectCards, likelyType, removeLinks, tableFor } from '@/lib/argument/board/link-edits';
import { addNode, moveNodes, newNodeId, removeNodes } from '@/lib/argument/board/node-edits';
import type { Card, Link } from '@/lib/argument/board/plan';
import { linkUnder } from '@/lib/argument/board/routes';
import { type BoardScene, sectionWidth } from '@/lib/argument/board/scene';
import { applyTemplate, soleClaimOf, type Template } from '@/lib/argument/board/template';
import type { Point } from '@/lib/argument/point';
import type { NodeKind } from '@/lib/model/board';
import { counted } from '@/lib/text/excerpt';
import type { BoardState } from './board-state';
import { askToConnect } from './ConnectDialog';

const cardAround = ({ x, y }: Point): Point & typeof CARD => ({
  x: x - CARD.width / 2,
  y: y - CARD.height / 2,
  ...CARD,
});

function addAndWrite(board: BoardState, kind: NodeKind, point: Point, link?: Link): void {
  const id = newNodeId(kind);
  void board.edit((scene) => addNode(scene, id, kind, point, link));
  board.write(id);
}

export function addWarrantOn(board: BoardState, { fromId, toId, ...rest }: Link): void {
  const scene = board.scene.peek();
  const [from, to] = [fromId, toId].flatMap((id) => scene.placed.get(id) ?? []).map(({ box }) => centreOf(box));
  if (!from || !to) return;
  const middle = cardAround({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  addAndWrite(board, 'warrant', freeSpotNear(scene, middle), { fromId, toId, ...rest });
}

/** In free space near the middle of the view. A warrant goes into the selected connector. */
export function addNearby(board: BoardState, kind: NodeKind): void {
  const link = board.selectedLink.peek();
  const size = kind === 'section' ? { width: sectionWidth(2), height: SECTION_HEADER + PITCH.y } : CARD;
  if (kind === 'warrant' && link) addWarrantOn(board, link);
  else
    addAndWrite(
      board,
      kind,
      freeSpotNear(board.scene.peek(), { ...cardAround(board.camera?.centre() ?? { x: 0, y: 0 }), ...size }),
    );
}

/** The connector on show that a card with its middle here would lie on. */
export function linkAt(board: BoardState, centre: Point): Link | undefined {
  const [scene, folded, selectedIds] = [board.shown.peek(), new Set(board.folded.peek()), board.selectedIds.peek()];
  const isDrawn = (link: Link): boolean =>
    !folded.has(link) ||
    link.id === board.selectedLinkId.peek() ||
    selectedIds.has(link.fromId) ||
    selectedIds.has(link.toId);
  return linkUnder(
    scene,
    scene.stretches.filter(({ link }) => isDrawn(link)),
    cardAround(centre),
  );
}

export function addAt(board: BoardState, kind: NodeKind, centre: Point): void {
  const box = cardAround(centre);
  // What looks free in a focus may be taken on the board.
  const point = board.focused.peek() ? freeSpotNear(board.scene.peek(), box) : box;
  addAndWrite(board, kind, point, kind === 'warrant' ? linkAt(board, centre) : undefined);
}

/** A connection of two captures has no likely type, so the user is asked. Any other is made, and selected to be retyped. */
export function connectDrawn(board: BoardState, from: Card, to: Card): void {
  if (tableFor(from, to) === 'connections') askToConnect(board, from, to);
  else {
    const edit = connectCards(board.plan.peek(), from, to, { type: likelyType(from, to) });
    void board.binding.apply(edit);
    board.select([], edit.changes[0]?.id);
  }
}

export async function removeCards(board: BoardState, ids: string[]): Promise<void> {
  await board.edit((scene) => removeNodes(scene, ids));
  const said = [`Removed ${counted(ids.length, 'card')}`, board.binding.remarkOnRemoving?.(ids)];
  tell({ text: said.filter(Boolean).join('. '), action: { label: 'Undo', run: board.binding.undo } });
}

export async function removeSelection(board: BoardState): Promise<void> {
  const [cards, link] = [board.selected.peek(), board.selectedLink.peek()];
  board.select([]);
  if (cards.length > 0)
    await removeCards(
      board,
      cards.map(({ id }) => id),
    );
  else if (link) await board.edit(() => removeLinks([link]));
}

/** Moves the selection, or with none the view. In a focus, cards do not lie in their own places, and stay put. */
export function nudge(board: BoardState, { x, y }: Point, isFar: boolean): void {
  const { placed } = board.scene.peek();
  const step = isFar ? 4 * GAP : GAP;
  const moved = board.selected.peek().flatMap(({ id }): [string, Point][] => {
    const box = placed.get(id)?.box;
    return box ? [[id, { x: box.x + x * step, y: box.y + y * step }]] : [];
  });
  if (moved.length === 0 || board.focused.peek()) board.camera?.panBy({ x: -4 * x * step, y: -4 * y * step });
  else void board.edit((scene) => moveNodes(scene, new Map(moved), { dropped: false }));
}

export function layOutBoard(board: BoardState, layout: (scene: BoardScene, shape?: number) => BoardEdit): void {
  board.unfocus();
  void board.edit((scene) => layout(scene, board.camera?.shape()));
  board.camera?.showAll();
}

/** Hides all but the selected claim, or shows the rest again. */
export function toggleFocus(board: BoardState): void {
  const claim = board.selected.peek().find((card) => card.claim);
  if (claim && claim.id !== board.focused.peek()?.card.id) board.focus(claim.id);
  else if (board.focused.peek()) board.unfocus();
  else tell({ text: 'Select a claim first, to show it alone.' });
}

/** A template of one claim takes the selected claim, unless that was given such a template before. */
export function addTemplate(board: BoardState, template: Template): void {
  const own = soleClaimOf(template);
  const canTake = ({ claim, node }: Card): boolean => !!own && !!claim && !(own.role && own.role === node.role);
  const [selected, second] = board.selected.peek();
  const claim = selected && !second && canTake(selected) ? selected : undefined;
  const couldHaveTaken = !claim && [...board.plan.peek().cards.values()].some(canTake);
  if (!claim) board.unfocus();
  void board.edit((scene) => applyTemplate(scene, template, claim));
  if (claim) board.reveal(claim.id);
  else {
    board.select([]);
    board.camera?.follow();
  }
  if (couldHaveTaken)
    tell({
      text: `${template.name} began a new claim. To use one that you have, select it first.`,
      action: { label: 'Undo', run: board.binding.undo },
    });
}
