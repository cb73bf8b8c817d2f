import type { Anchor } from '../anchor';
import { CATEGORY_WORDS, type Category } from './categories';
import { type ConceptGraph, grownGraph } from './concepts';
import { isConversation, noticesOf, type PageReading, type Turn, type WordsInTurn } from './reading';

export interface Finding extends WordsInTurn {
  id: string;
  category: Category;
  /** Model-written, and it may speak of the library. No site may see it. */
  note: string;
  anchor?: Anchor;
  /** The capture or passage that the words contradict. */
  evidenceId?: string;
  wasCheckedOnWeb?: boolean;
  isDismissed?: boolean;
}

/** All that a page is told about a finding. */
export type PaintedFinding = Pick<Finding, 'id' | 'category'> & { anchor: Anchor };

/** What one search gave, as Google asks for it to be shown. */
export interface Grounding {
  sources: { url: string; title: string }[];
  /** HTML. */
  suggestions?: string;
}

/** What a model made of some turns. */
export interface CritiqueResult extends ConceptGraph {
  turnIds: string[];
  findings: Finding[];
  /** How many findings cited words that are not in their turn. */
  dropped: number;
  groundings: Grounding[];
  model: string;
  notices: string[];
}

/** All critiques of one page. It is derived, and so neither mirrored, searched nor exported. */
export interface Critique extends CritiqueResult {
  pageKey: string;
  title: string;
  checkedAt: string;
  /** A chatbot's answers that quote, and how many of their quotations were altered when last checked. */
  quoting?: { turnId: string; markdown: string; altered: number }[];
}

/** No model has made anything of the page yet. */
export const NO_RESULT: CritiqueResult = {
  turnIds: [],
  findings: [],
  concepts: [],
  relations: [],
  dropped: 0,
  groundings: [],
  model: '',
  notices: [],
};

export const alteredCount = (critique: Critique | undefined): number =>
  critique?.quoting?.reduce((sum, { altered }) => sum + altered, 0) ?? 0;

export const findingTitle = ({ category, evidenceId }: Pick<Finding, 'category' | 'evidenceId'>): string =>
  evidenceId ? 'Contradicts your library' : CATEGORY_WORDS[category];

export const standingFindings = (critique: Critique | undefined): Finding[] =>
  critique?.findings.filter(({ isDismissed }) => !isDismissed) ?? [];

export function paintedFindings(critique: Critique | undefined): PaintedFinding[] {
  return standingFindings(critique).map(({ id, category, anchor, words }) => ({
    id,
    category,
    anchor: anchor ?? { exact: words },
  }));
}

/** The user's own turns are context, and never criticised. */
export function turnsToCritique({ turns }: PageReading, critique: Critique | undefined): Turn[] {
  const checked = new Set(critique?.turnIds);
  return turns.filter(({ id, role }) => role !== 'user' && !checked.has(id));
}

/** A chat's earlier findings stay, though their turns may be off the page. Those of text that has changed go. */
export function withCritiqueResult(
  earlier: Critique | undefined,
  outcome: CritiqueResult,
  reading: PageReading,
): CritiqueResult {
  const [present, fresh] = [new Set(reading.turns.map(({ id }) => id)), new Set(outcome.turnIds)];
  const stays = (turnId: string): boolean => !fresh.has(turnId) && (isConversation(reading) || present.has(turnId));
  const kept = <Item extends WordsInTurn>(items: Item[] = []): Item[] => items.filter(({ turnId }) => stays(turnId));
  const turnIds = earlier?.turnIds.filter(stays) ?? [];
  const base = turnIds.length > 0 ? earlier : undefined;
  const wasDismissed = ({ words, category }: Finding): boolean =>
    !!earlier?.findings.some((old) => old.isDismissed && old.words === words && old.category === category);
  return {
    ...grownGraph({ concepts: kept(base?.concepts), relations: base?.relations ?? [] }, outcome),
    turnIds: [...turnIds, ...fresh],
    findings: [
      ...kept(base?.findings),
      ...outcome.findings.map((each) => ({ ...each, isDismissed: wasDismissed(each) })),
    ],
    dropped: (base?.dropped ?? 0) + outcome.dropped,
    groundings: [...(base?.groundings ?? []), ...outcome.groundings],
    model: outcome.model,
    notices: [...new Set([...noticesOf(reading), ...outcome.notices])],
  };
}
