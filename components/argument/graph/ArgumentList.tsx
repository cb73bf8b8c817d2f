import { useSignal } from '@preact/signals';
import { Fragment, type JSX } from 'preact';
import { POINT_ROLES } from '@/lib/argument/board/outline';
import { cardName } from '@/lib/argument/board/plan';
import { type ShownArgument, sideCounts, sideCountWords, type Tie } from '@/lib/argument/graph/argument-scene';
import { claimWords } from '@/lib/model/claim';
import { excerpt } from '@/lib/text/excerpt';
import { GroupList, ListedCapture } from './GroupList';
import type { OpenGroups } from './use-open-groups';

/** With more evidence than this, the claims start closed. */
const OPEN_UP_TO = 200;

function ListedTie({ tie: { point }, argument }: { tie: Tie; argument: ShownArgument }): JSX.Element {
  const { card, role } = point;
  const label = <b class="listed-role small">{POINT_ROLES[role]}</b>;
  if (card.capture) return <ListedCapture capture={card.capture} source={card.source} label={label} />;
  const number = argument.outline.claims.get(card.id)?.number;
  return (
    <li class="listed-words" dir="auto">
      {label} {excerpt(card.text, 200)} <span class="small quiet">{number ? `Claim ${number}` : cardName(card)}</span>
    </li>
  );
}

function ListedClaim({
  shown,
  argument,
  startsOpen,
}: {
  shown: ShownArgument['claims'][number];
  argument: ShownArgument;
  startsOpen: boolean;
}): JSX.Element {
  const isOpen = useSignal(startsOpen);
  const { card, number, depth } = shown.claim;
  return (
    <details
      class="listed-claim"
      style={{ '--depth': depth }}
      open={isOpen.value}
      onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}
    >
      <summary>
        <bdi>
          {number}. {excerpt(claimWords(card), 300)}
        </bdi>{' '}
        <span class="small quiet">{sideCountWords(sideCounts(shown))}</span>
      </summary>
      {isOpen.value && (
        <ul class="plain-list">
          {shown.ties.map((tie) => (
            <ListedTie key={`${tie.point.card.id} ${tie.to.id}`} tie={tie} argument={argument} />
          ))}
        </ul>
      )}
    </details>
  );
}

/** The graph's claims and their evidence as lists, which a screen reader can walk. */
export function ArgumentList({ argument, groups }: { argument: ShownArgument; groups: OpenGroups }): JSX.Element {
  const { claims, unfiled, outline } = argument;
  const startsOpen = claims.flatMap(({ ties }) => ties).length <= OPEN_UP_TO;
  return (
    <div class="graph-list">
      {claims.map((shown, index) => {
        const { card, heading } = shown.claim;
        return (
          <Fragment key={card.id}>
            {heading?.text && heading !== claims[index - 1]?.claim.heading && <h2 dir="auto">{heading.text}</h2>}
            <ListedClaim {...{ shown, argument, startsOpen }} />
          </Fragment>
        );
      })}
      {unfiled.captures.length > 0 && (
        <GroupList
          groups={[unfiled]}
          sources={outline.plan.document.sources}
          isOpen={groups.isOpen}
          onToggle={groups.toggle}
        />
      )}
    </div>
  );
}
