import { CLAIM_RELATIONS } from '@/lib/model/claim';
import { counted } from '@/lib/text/excerpt';
import { bearersOf, isEmptyPlace, isEvidence } from './argument';
import type { Outline } from './outline';
import type { Card } from './plan';
import { excludedCount, type Phase } from './prisma';
import { type BoardScene, sectionsOf } from './scene';

function countsOf(members: Card[]): string {
  const claims = members.filter(({ claim }) => claim).length;
  const sources = new Set(members.flatMap(({ capture }) => capture?.sourceId ?? [])).size;
  const counts = [
    claims && counted(claims, 'claim'),
    counted(members.length - claims, 'card'),
    sources && counted(sources, 'source'),
  ];
  return counts.filter(Boolean).join(' · ');
}

/** What a claim, a section or a template's empty place adds up to, by its id. */
export function talliesOf(scene: BoardScene, { claims }: Outline, phases: Phase[]): Map<string, string> {
  const { plan } = scene;
  const tallies = new Map(sectionsOf(scene).map(({ card, members }) => [card.id, countsOf(members)]));
  for (const [id, { sides }] of claims) {
    const [support, qualifying, against] = CLAIM_RELATIONS.map((side) => sides[side].filter(isEvidence).length);
    tallies.set(id, `${support} for · ${against} against${qualifying ? ` · ${qualifying} qualifying` : ''}`);
  }
  for (const place of [...plan.cards.values()].filter(isEmptyPlace)) {
    const { length } = bearersOf(plan, place.id);
    if (length > 0) tallies.set(place.id, `Filled by ${counted(length, 'card')}`);
  }
  for (const phase of phases)
    tallies.set(
      phase.section.id,
      `n = ${phase.count}${phase.excluded[0] ? ` · ${excludedCount(phase)} excluded` : ''}`,
    );
  return tallies;
}
