import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button, IconButton } from '@/components/ui/Button';
import { useBoard } from './board-state';

/** Says that the rest of the board is hidden, and leads from claim to claim in the outline's order. */
export function FocusBar(): JSX.Element | null {
  const board = useBoard();
  const claim = board.focused.value;
  if (!claim) return null;
  const ids = [...board.outline.value.claims.keys()].filter((id) => board.scene.value.placed.has(id));
  const step = (by: number): void => board.focus(ids.at((ids.indexOf(claim.card.id) + by) % ids.length) as string);
  return (
    <div class="board-focus row">
      <span role="status">Only {claim.number ? `claim ${claim.number}` : 'this claim'}</span>
      <IconButton icon={ChevronLeft} label="Previous claim" disabled={ids.length < 2} onClick={() => step(-1)} />
      <IconButton icon={ChevronRight} label="Next claim" disabled={ids.length < 2} onClick={() => step(1)} />
      <Button onClick={() => board.unfocus()}>Show the rest</Button>
    </div>
  );
}
