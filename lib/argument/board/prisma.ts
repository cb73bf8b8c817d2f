import { nameKey } from '@/lib/model/filing';
import { type Card, type Plan, shownCards, speaks } from './plan';
import { createWorkFinder } from './works';

/** The roles of the sections that a source passes through, in order. */
const PHASES = ['identification', 'screening', 'eligibility', 'inclusion'] as const;
export type PhaseName = (typeof PHASES)[number];

export interface Phase {
  name: PhaseName;
  section: Card;
  /** The distinct sources in this phase or a later one, unless a number was typed. */
  count: number;
  excluded: { reason: string; count: number }[];
  isEmpty: boolean;
}

export const isPhase = ({ node }: Card): boolean =>
  node.kind === 'section' && PHASES.some((name) => name === node.role);

/** Digits may be grouped, as in "1,204", "1.204" or "1 204". */
export function typedCount(text = ''): number | undefined {
  return /^(\d{1,9}|\d{1,3}([,.'\s]\d{3}){1,2})$/.test(text.trim()) ? Number(text.replace(/\D/g, '')) : undefined;
}

/** A line such as "Duplicates: 12" or "Duplicates (n = 12)". */
export function typedExclusion(line: string): Phase['excluded'][number] | undefined {
  const cut = Math.max(line.lastIndexOf(':'), line.lastIndexOf('='));
  const count = typedCount(line.slice(cut + 1).replace(')', ''));
  const reason = line
    .slice(0, Math.max(cut, 0))
    .replace(/\(n ?$/i, '')
    .trim();
  return reason && count !== undefined ? { reason, count } : undefined;
}

/** A source counts once, in the furthest phase that any of its nodes has reached, and in each before that. */
export function phasesOf(plan: Plan): Phase[] {
  const cards = shownCards(plan);
  const sections = cards.filter(isPhase);
  if (sections.length === 0) return [];
  const stepOf = new Map(sections.map(({ id, node }) => [id, PHASES.indexOf(node.role as PhaseName)]));
  const workOf = createWorkFinder(plan.document);
  const reached = new Map<string, { step: number; reason?: string }>();
  const filled = new Set<number>();
  for (const card of cards.filter(speaks)) {
    const step = stepOf.get(card.node.sectionId ?? '');
    if (step === undefined) continue;
    filled.add(step);
    const key = workOf(card)?.key;
    const known = key === undefined ? undefined : reached.get(key);
    if (key === undefined || (known && (known.step > step || (known.step === step && known.reason)))) continue;
    reached.set(key, { step, reason: card.node.fields.excluded?.trim() });
  }

  return PHASES.flatMap((name, step) => {
    const section = sections.find(({ node }) => node.role === name);
    if (!section) return [];
    const { count: typed, exclusions = '' } = section.node.fields;
    const sources = [...reached.values()];
    const excluded = new Map<string, Phase['excluded'][number]>();
    for (const { reason, count } of [
      ...sources.flatMap((source) =>
        source.step === step && source.reason ? { reason: source.reason, count: 1 } : [],
      ),
      ...exclusions.split('\n').flatMap((line) => typedExclusion(line) ?? []),
    ]) {
      const earlier = excluded.get(nameKey(reason));
      excluded.set(nameKey(reason), { reason: earlier?.reason ?? reason, count: count + (earlier?.count ?? 0) });
    }
    const count = typedCount(typed) ?? sources.filter((source) => source.step >= step).length;
    return {
      name,
      section,
      count,
      excluded: [...excluded.values()],
      isEmpty: !filled.has(step) && typedCount(typed) === undefined,
    };
  });
}

export const excludedCount = ({ excluded }: Phase): number => excluded.reduce((sum, { count }) => sum + count, 0);

/** Such as "Screening: 40, of which 12 excluded (Duplicates: 12)". */
export function phaseInWords(phase: Phase): string {
  const reasons = phase.excluded.map(({ reason, count }) => `${reason}: ${count}`).join('; ');
  return `${phase.section.text}: ${phase.count}${reasons && `, of which ${excludedCount(phase)} excluded (${reasons})`}`;
}
