// What can be done with a row. Its menu, its keys and the palette all read this one list.

import { batch } from '@preact/signals';
import {
  CornerDownRight,
  Download,
  ExternalLink,
  FolderInput,
  Heading,
  Inbox,
  Link2,
  Lock,
  MessageSquare,
  Plus,
  Quote,
  Reply,
  Rows3,
  ShieldAlert,
  Target,
  TextSearch,
  Trash2,
  Workflow,
} from 'lucide-preact';
import { copyCitedQuote } from '@/components/cards/cited-quote';
import { editPrivateNote } from '@/components/cards/PrivateNotes';
import { openExport } from '@/components/exchange/export/open-export';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import type { Action } from '@/components/ui/actions';
import { openDialog } from '@/components/ui/Dialog';
import { tellFailure } from '@/components/ui/Snackbar';
import type { BoardEdit } from '@/lib/argument/board/document';
import { newNodeId } from '@/lib/argument/board/node-edits';
import { MAX_CLAIM_DEPTH, type Outline, POINT_ROLES } from '@/lib/argument/board/outline';
import {
  addClaim,
  addHeading,
  type ClaimPlace,
  placeOfClaim,
  removeClaim,
  removeHeading,
} from '@/lib/argument/board/outline-edits';
import { isMovable, isObjection, sideOfPoint } from '@/lib/argument/board/outline-moves';
import type { CardRow, ClaimRow, HeadingRow, PointRow } from '@/lib/argument/board/outline-rows';
import { type Card, cardName } from '@/lib/argument/board/plan';
import { addCounter, addWarrant, removeTyped } from '@/lib/argument/board/point-edits';
import { setActiveClaim } from '@/lib/argument/store/claims';
import { canOpen, openSource } from '@/lib/documents/browser/kinds';
import type { Claim } from '@/lib/model/claim';
import { findMoreEvidence } from '../claims/claim-dialogs';
import { MoveRowDialog } from './MoveRowDialog';
import type { OutlineState } from './outline-state';

export function startNewClaim(state: OutlineState, place: ClaimPlace): void {
  state.startDraft(newNodeId('claim'), (outline, words) => addClaim(outline, words, place));
}

export function startNewHeading(state: OutlineState, aboveId?: string): void {
  state.startDraft(newNodeId('section'), (outline, words) => addHeading(outline, words, aboveId));
}

/** The whole outline, or one claim. It waits for words that were typed a moment ago. */
export async function exportOutline(state: OutlineState, claimId?: string): Promise<void> {
  await state.saved;
  await openExport(claimId, 'docx');
}

/** Such as "Claim 2" or "Warrant". */
export function kindOfRow(row: CardRow): string {
  if (row.kind === 'heading') return 'Heading';
  if (row.kind === 'claim') return `Claim ${row.claim.number ?? ''}`.trim();
  return row.kind === 'point' ? POINT_ROLES[row.point.role] : cardName(row.card);
}

export const showInFeed = ({ id }: Card): Promise<void> => openWorkspace(`feed/${encodeURIComponent(id)}`);

function deleteAction(state: OutlineState, row: CardRow, noun: string, make: (outline: Outline) => BoardEdit): Action {
  const run = (): void =>
    batch(() => {
      state.leave(row);
      state.apply(make(state.outline.peek()), `${noun} deleted`).catch(tellFailure);
    });
  return { label: 'Delete', icon: Trash2, chord: 'delete', run };
}

function commonActions(state: OutlineState, row: CardRow): Record<'comment' | 'move' | 'show', Action> {
  return {
    comment: { label: 'Comment', icon: MessageSquare, chord: 'c', run: () => state.goTo(row.key, 'comment') },
    move: {
      label: 'Move to…',
      icon: FolderInput,
      chord: 'm',
      run: () => openDialog(<MoveRowDialog state={state} row={row} />),
    },
    show: { label: 'Show on the board', icon: Workflow, run: () => openWorkspace(`board/${row.card.id}`) },
  };
}

function headingActions(state: OutlineState, row: HeadingRow): Action[][] {
  const { comment, move, show } = commonActions(state, row);
  const place = { heading: row.card, index: row.claims.length };
  return [
    [{ label: 'Add a claim', icon: Plus, chord: 'n', run: () => startNewClaim(state, place) }, comment],
    [move, show, deleteAction(state, row, 'Heading', (outline) => removeHeading(outline, row.card))],
  ];
}

function claimActions(state: OutlineState, row: ClaimRow, activeId?: string): Action[][] {
  const { comment, move, show } = commonActions(state, row);
  const { card, claim } = row;
  const place = placeOfClaim(state.outline.peek(), claim);
  const isActive = card.id === activeId;
  return [
    [
      {
        label: 'Add a claim below',
        icon: Plus,
        chord: 'n',
        run: () => startNewClaim(state, { ...place, index: place.index + 1 }),
      },
      {
        label: 'Add a sub-claim',
        icon: CornerDownRight,
        chord: 's',
        disabled: claim.depth >= MAX_CLAIM_DEPTH,
        run: () => startNewClaim(state, { parent: claim, index: claim.subClaims.length }),
      },
      {
        label: 'Add a heading above',
        icon: Heading,
        chord: 'h',
        disabled: claim.depth > 0,
        run: () => startNewHeading(state, card.id),
      },
      {
        label: 'Add a counter-argument',
        icon: ShieldAlert,
        chord: 'o',
        run: () =>
          state.startDraft(newNodeId('counter'), (outline, words) => addCounter(outline, words, card), card.id),
      },
      comment,
    ],
    [
      {
        label: isActive ? 'Stop capturing for this claim' : 'Make it the active claim',
        icon: Target,
        run: () => state.saved.then(() => perform(setActiveClaim(isActive ? undefined : card.id))),
      },
      {
        label: 'Find more evidence',
        icon: TextSearch,
        disabled: !card.text.trim(),
        run: () => findMoreEvidence(card.claim as Claim),
      },
      show,
      { label: 'Export this claim…', icon: Download, run: () => exportOutline(state, card.id) },
    ],
    [move, deleteAction(state, row, 'Claim', (outline) => removeClaim(outline, claim))],
  ];
}

function quoteActions(card: Card): Action[] {
  const { capture, source } = card;
  if (!capture) return [];
  return [
    { label: 'Open its passage', icon: ExternalLink, disabled: !canOpen(capture), run: () => openSource(capture) },
    { label: 'Copy with citation', icon: Quote, chord: 'ctrl+c', run: () => copyCitedQuote(capture, source) },
    { label: 'Show in the feed', icon: Rows3, run: () => showInFeed(card) },
  ];
}

function pointAdditions(state: OutlineState, { key, card, claim, point }: PointRow): Action[] {
  const warrant: Action = {
    label: 'Add a warrant',
    icon: Link2,
    chord: 'w',
    run: () =>
      state.startDraft(newNodeId('warrant'), (outline, words) => addWarrant(outline, words, point, claim.card), key),
  };
  const answer: Action = { label: 'Write an answer', icon: Reply, chord: 'a', run: () => state.goTo(key, 'answer') };
  const note: Action = { label: 'Private note', icon: Lock, run: () => editPrivateNote({ captureId: card.id }) };
  return [
    ...(isObjection(point) ? [answer] : []),
    ...(sideOfPoint(point) ? [warrant] : []),
    ...(card.capture ? [note] : []),
  ];
}

/** In groups, as the menu shows them. */
export function rowActions(state: OutlineState, row: CardRow, activeClaimId?: string): Action[][] {
  if (row.kind === 'heading') return headingActions(state, row);
  if (row.kind === 'claim') return claimActions(state, row, activeClaimId);
  const { card } = row;
  const { comment, move, show } = commonActions(state, row);
  const isTyped = !card.capture && !card.claim;
  const deleting = isTyped ? [deleteAction(state, row, cardName(card), (outline) => removeTyped(outline, card))] : [];
  if (row.kind === 'loose') return [[comment, show], deleting];
  const unfile: Action = {
    label: card.claim ? 'Take from this claim' : 'Unfile',
    icon: Inbox,
    chord: isTyped ? undefined : 'delete',
    run: () => state.move(row, { kind: 'tray' }),
  };
  return [
    [...(card.claim ? [] : [comment]), ...pointAdditions(state, row)],
    [...quoteActions(card), show],
    [...(isMovable(row) ? [move] : []), ...(row.point.links.length > 0 ? [unfile] : []), ...deleting],
  ].filter(({ length }) => length > 0);
}
