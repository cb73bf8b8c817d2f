import { argumentsOf, isEvidence } from './argument';
import type { Plan } from './plan';
import { excludedCount, type Phase } from './prisma';

/** What a claim or a PRISMA phase adds up to, by its id. */
export function talliesOf(plan: Plan, phases: Phase[]): Map<string, string> {
  const tallies = new Map<string, string>();
  for (const { claim, grounds } of argumentsOf(plan)) {
    const count = (side: string): number =>
      grounds.filter((ground) => ground.relation === side && isEvidence(ground)).length;
    tallies.set(claim.id, `${count('supports')} for · ${count('rebuts')} against`);
  }
  for (const phase of phases)
    tallies.set(
      phase.section.id,
      `n = ${phase.count}${phase.excluded[0] ? ` · ${excludedCount(phase)} excluded` : ''}`,
    );
  return tallies;
}
