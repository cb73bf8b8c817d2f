// What a row of the outline says: a heading, a claim, or a point under one.

import { useComputed } from '@preact/signals';
import { ChevronDown, ChevronRight, CircleAlert, Target } from 'lucide-preact';
import type { JSX } from 'preact';
import { DoubtNote } from '@/components/cards/DoubtNote';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { PrivateNotes, whenNotesSaved } from '@/components/cards/PrivateNotes';
import { useActiveFiling } from '@/components/library/active-filing';
import { perform } from '@/components/library/perform';
import { Button, IconButton } from '@/components/ui/Button';
import { isEvidence } from '@/lib/argument/board/argument';
import type { Advice, CheckName } from '@/lib/argument/board/checks';
import { KINDS } from '@/lib/argument/board/kinds';
import { type OutlineClaim, POINT_ROLES } from '@/lib/argument/board/outline';
import { claimName, sideOfPoint } from '@/lib/argument/board/outline-moves';
import {
  type CardRow,
  type ClaimRow,
  type HeadingRow,
  hasPoints,
  type LooseRow,
  type PointRow,
} from '@/lib/argument/board/outline-rows';
import { cardName, cardWords, isModelCard } from '@/lib/argument/board/plan';
import { notesToComments } from '@/lib/argument/store/comments';
import { CLAIM_RELATIONS, type Claim, isQuotation } from '@/lib/model/claim';
import { counted } from '@/lib/text/excerpt';
import { OutlineField, Remarks } from './fields';
import { foldedIds, setFolded, useOutline } from './outline-state';
import { CaptureWords, CardCitation } from './quotes';
import { RowTools } from './RowTools';
import { showInFeed } from './row-actions';

function FoldButton({ id, hasRows }: { id: string; hasRows: boolean }): JSX.Element {
  if (!hasRows) return <span class="outline-fold" />;
  const isFolded = foldedIds.value.has(id);
  return (
    <IconButton
      class="outline-fold"
      icon={isFolded ? ChevronRight : ChevronDown}
      label={isFolded ? 'Unfold' : 'Fold'}
      aria-expanded={!isFolded}
      onClick={() => setFolded([id], !isFolded)}
    />
  );
}

/** The tray already says which evidence is tied to no claim, and a claim with no support is not also one-sided. */
function worthSaying(advice: Advice[] = []): Advice[] {
  const isUnsupported = advice.some(({ check }) => check === 'unsupported_claim');
  const unsaid: CheckName[] = isUnsupported ? ['orphan_evidence', 'single_sided_claim'] : ['orphan_evidence'];
  return advice.filter(({ check }) => !unsaid.includes(check));
}

function RowWeakSpots({ row }: { row: CardRow }): JSX.Element | null {
  const state = useOutline();
  // A claim that is referred to has its other weak spots in its own place.
  const isHere = ({ check }: Advice): boolean =>
    check === 'unanswered_objection'
      ? row.kind === 'point' && row.point.role === 'rebuts'
      : row.kind === 'claim' || !row.card.claim;
  const advice = worthSaying(state.advice.value.get(row.card.id)).filter(isHere);
  if (advice.length === 0 || (row.kind === 'claim' && !row.claim.number)) return null;
  return (
    <ul class="outline-weak-spots plain-list" aria-label="Weak spots">
      {advice.map(({ check, ofOne }) => (
        <li key={ofOne} data-check={check}>
          <CircleAlert aria-hidden />
          {ofOne}
          {check === 'unanswered_objection' && !row.card.claim && (
            <Button look="link" onClick={() => state.goTo(row.key, 'answer')}>
              Answer it
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

interface BodyProps<Row> {
  row: Row;
  /** The field that is being written in. */
  open?: string;
}

export function HeadingBody({ row, open }: BodyProps<HeadingRow>): JSX.Element {
  const { card, claims } = row;
  return (
    <>
      <FoldButton id={card.id} hasRows={claims.length > 0} />
      <div class="outline-body">
        <div class="outline-line">
          <h2 class="grow" aria-label={cardWords(card, 120)}>
            <OutlineField row={row} name="text" label="Heading" placeholder="Heading" />
          </h2>
          {foldedIds.value.has(card.id) && counted(claims.length, 'claim')}
          <RowTools row={row} />
        </div>
        <Remarks row={row} open={open} />
      </div>
    </>
  );
}

function balanceOf({ sides, subClaims }: OutlineClaim): string {
  const [support, qualifying, against] = CLAIM_RELATIONS.map((relation) => sides[relation].filter(isEvidence).length);
  const parts = [
    support && `${support} for`,
    against && `${against} against`,
    qualifying && `${qualifying} qualifying`,
    subClaims.length && counted(subClaims.length, 'sub-claim'),
  ];
  return parts.filter(Boolean).join(' · ') || 'No evidence yet';
}

/** While a quote is dragged over a claim, the three sides that it can go to. */
function SideTargets({ row }: { row: ClaimRow }): JSX.Element | null {
  const state = useOutline();
  const side = useComputed(() => {
    const drop = state.drop.value;
    return drop?.key === row.key && drop.to.kind === 'point' ? drop.to.relation : undefined;
  }).value;
  if (!side) return null;
  return (
    <div class="outline-side-targets" aria-hidden>
      {CLAIM_RELATIONS.map((relation) => (
        <span key={relation} data-side={relation} data-chosen={relation === side || undefined}>
          {POINT_ROLES[relation]}
        </span>
      ))}
    </div>
  );
}

export function ClaimBody({ row, open }: BodyProps<ClaimRow>): JSX.Element {
  const { card, claim } = row;
  const own = card.claim as Claim;
  const level = Math.min(6, (claim.heading ? 3 : 2) + claim.depth);
  const Title = `h${level}` as 'h3';
  return (
    <>
      <FoldButton id={card.id} hasRows={hasPoints(claim)} />
      <div class="outline-body">
        <Title class="outline-claim-words" aria-label={`${claim.number ?? ''} ${cardWords(card, 200)}`}>
          <span class="outline-number" draggable>
            {claim.number ?? '–'}
          </span>
          <OutlineField row={row} name="text" label="Claim" placeholder={card.node.hint ?? KINDS.claim.hint} />
        </Title>
        {own.origin && (
          <div class="outline-line">
            {own.origin.modelWritten && <ModelWritten />}
            <span class="outline-lead">{isQuotation(own) ? 'Word for word from' : 'Reworded from'}</span>
            <CardCitation card={card} />
          </div>
        )}
        <div class="outline-line">
          {useActiveFiling().claim?.id === card.id && (
            <span class="outline-active" title="New captures are filed under this claim">
              <Target aria-hidden />
              Active
            </span>
          )}
          <span class="truncate">{balanceOf(claim)}</span>
          <RowTools row={row} />
        </div>
        <RowWeakSpots row={row} />
        <Remarks row={row} open={open} />
      </div>
      <SideTargets row={row} />
    </>
  );
}

function NoteOnQuote({ row }: { row: CardRow }): JSX.Element {
  const state = useOutline();
  const captureId = row.card.id;
  async function turnIntoComment(): Promise<void> {
    state.goTo(row.key);
    await whenNotesSaved();
    await state.board.inTurn(() => perform(notesToComments([captureId]), 'The note is now a comment, and is exported'));
  }
  return (
    <div class="outline-note">
      <PrivateNotes subject={{ captureId }}>
        <div class="outline-line">
          <span>Private note</span>
          <Button look="link" onClick={turnIntoComment}>
            Turn into a comment
          </Button>
        </div>
      </PrivateNotes>
    </div>
  );
}

/** What a point is, where no side's heading says so. */
function labelOfPoint(row: PointRow | LooseRow): string | undefined {
  if (row.kind === 'loose') return undefined;
  if (!sideOfPoint(row.point)) return POINT_ROLES[row.point.role];
  return ['question', 'gap', 'method', 'source'].includes(row.card.node.kind) ? cardName(row.card) : undefined;
}

export function PointBody({ row, open }: BodyProps<PointRow | LooseRow>): JSX.Element {
  const state = useOutline();
  const { card } = row;
  const { capture, node } = card;
  const label = labelOfPoint(row);
  const referred = card.claim && state.outline.value.claims.get(card.id);
  return (
    <div class="outline-body">
      {label && <span class="outline-label">{label}</span>}
      {!capture && isModelCard(card) && <ModelWritten />}
      {capture && <CaptureWords capture={capture} />}
      {referred && (
        <Button look="link" class="outline-reference" onClick={() => state.goTo(card.id)}>
          See {claimName(referred)}: {cardWords(card, 200)}
        </Button>
      )}
      {!capture && !referred && (
        <OutlineField
          row={row}
          name="text"
          label={KINDS[node.kind].fields.text ?? cardName(card)}
          placeholder={KINDS[node.kind].hint}
        />
      )}
      <div class="outline-line outline-foot">
        {!referred && <CardCitation card={card} />}
        {capture?.correction && <span class="outline-lead">Corrected by you</span>}
        <RowTools row={row} />
      </div>
      {capture && <DoubtNote capture={capture} onCorrect={() => showInFeed(card)} />}
      {!referred && <Remarks row={row} open={open} />}
      {capture && <NoteOnQuote row={row} />}
      <RowWeakSpots row={row} />
    </div>
  );
}
