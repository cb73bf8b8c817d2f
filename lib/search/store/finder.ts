import { type Evidence, type Scope, stampOf } from '@/lib/model/evidence';
import { groupBy } from '@/lib/model/group-by';
import { locatorFields } from '@/lib/model/locator-fields';
import type { SimilarPair } from '@/lib/model/suggestion';
import { everyRow } from '@/lib/store/queries/every-row';
import { inTurns } from '@/lib/text/in-turns';
import { bestPart } from '@/lib/text/search/best-part';
import { nearest } from '@/lib/text/search/vectors';
import { passagesFor } from '../rank-passages';
import { findSimilarPairs } from '../similar-pairs';
import type { ListedText } from '../text-library';
import { ScopeIndex } from './scope-index';
import { StoredTexts } from './stored-texts';

/** How deep each ranking goes before they are fused. */
const DEPTH = 50;

/** `model` names the vectors to use, if any. */
export interface Where {
  scope: Scope;
  model?: string;
}

export interface Wanted extends Where {
  /** The first counts most. The others are its context, such as the question before it. */
  queries: { text: string; vector?: Float32Array }[];
  limit: number;
  /** A longer text is cut to its best part. */
  maxLength: number;
  /** Whether the kept texts of the scope's sources are searched too. */
  withTexts?: boolean;
  /** The first query is a question, which may name sources by their author or title. Those then lead. */
  namesSources?: boolean;
}

/** What the retrieval Worker does. It never reads the table of private notes. */
export interface Finder {
  find(wanted: Wanted): Promise<Evidence[]>;
  /** Some of each source in turn, for a question about all of a scope, and how many texts that has. */
  sample(wanted: Where & Pick<Wanted, 'limit' | 'maxLength'>): Promise<{ some: Evidence[]; count: number }>;
  candidates(wanted: Where & { sourceIds?: string[] }): Promise<SimilarPair[]>;
  /** The next texts to embed, and how many there are in all. */
  unembedded(
    wanted: Where & { limit: number },
  ): Promise<{ next: { id: string; text: string; stamp: number }[]; count: number }>;
}

/** The constant of reciprocal rank fusion's authors. It keeps one first place from outweighing several good ones. */
const DAMPING = 60;

/** One order from several, by rank alone, as a cosine and a keyword score cannot be compared. */
function fuse(rankings: { ranked: { id: string }[]; weight: number }[]): string[] {
  const scores = new Map<string, number>();
  for (const { ranked, weight } of rankings) {
    for (const [rank, { id }] of ranked.entries()) scores.set(id, (scores.get(id) ?? 0) + weight / (DAMPING + rank));
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}

/** By source. What the user chose comes first, then a file's summary, then its text from the start. */
function evidenceBySource({ evidence }: ScopeIndex): Map<string | undefined, Evidence[]> {
  const rankOf = ({ from, modelWritten }: Evidence): number =>
    from === 'captures' ? (modelWritten ? 3 : 0) : modelWritten ? 1 : 2;
  const pageOf = ({ locator }: Evidence): number => locatorFields(locator).page ?? 0;
  const all = [...evidence.values()].sort((a, b) => rankOf(a) - rankOf(b) || pageOf(a) - pageOf(b));
  return groupBy(all, ({ sourceId }) => sourceId);
}

/** The ids of the sources that a question names, and of those whose titles only share a word with it. */
interface Naming {
  named: string[];
  titled: string[];
  /** What to look for in the whole texts of those that are named. */
  sought: string;
}

/** Where a paper says what it found, for a question that asks no more than that. */
const FINDINGS = 'abstract conclusions we conclude results show this study';

async function namingIn(index: ScopeIndex, question: string): Promise<Naming> {
  const names = await index.sourceNames();
  const named = names.namedIn(question, (word) => index.keywords.rank(word, 1).length > 0);
  return { named, titled: names.titled(question), sought: names.subjectOf(question, named) || FINDINGS };
}

/** A source that is named leads, with what fits the question first. One whose title only shares a word comes last. */
function withNamedSources(index: ScopeIndex, { named, titled }: Naming, ranked: Evidence[]): Evidence[] {
  const bySource = evidenceBySource(index);
  const fitting = ranked.filter(({ sourceId = '' }) => named.includes(sourceId));
  const rest = inTurns(named.slice(0, DEPTH).map((id) => bySource.get(id) ?? []));
  const leading = [...new Set([...fitting, ...rest])].slice(0, DEPTH);
  // Every fourth place goes to the best of the others, as the question may compare, or the name may be none.
  const others = ranked.filter(({ sourceId = '' }) => !named.includes(sourceId));
  const mixed = leading.flatMap((each, at) => (at % 3 === 2 ? [each, ...others.splice(0, 1)] : each));
  const last = titled.map((id) => bySource.get(id)?.slice(0, PASSAGES_PER_TEXT) ?? []);
  const all = [...new Set([...mixed, ...ranked, ...inTurns(last)])];
  return all.map((each) => (named.includes(each.sourceId ?? '') ? { ...each, isNamed: true } : each));
}

const PASSAGES_PER_TEXT = 4;

/** A little under a capture's, so that what the user chose leads among equals. */
const WEIGHT_OF_TEXTS = 0.97;

/** By an id of each passage's own. A file that was imported into the scope is searched as that, and not a second time. */
async function inKeptTexts(
  texts: StoredTexts,
  index: ScopeIndex,
  scope: Scope,
  { question, limit, named = [] }: { question: string; limit: number; named?: string[] },
): Promise<Map<string, Evidence>> {
  const bySource = groupBy([...index.evidence.values()], ({ sourceId }) => sourceId);
  // Any other source that nothing quotes has had its captures deleted.
  const sources = scope.level === 'library' ? await everyRow('sources') : [];
  const imported = new Set(sources.flatMap(({ id, curated }) => (curated ? id : [])));
  const isWanted = ({ copy, sourceId }: ListedText): boolean => {
    const held = bySource.get(sourceId);
    if (named[0] && !named.includes(sourceId)) return false;
    if (!copy || held?.some(({ from, modelWritten }) => from === 'passages' && !modelWritten)) return false;
    return !!held || imported.has(sourceId);
  };
  await texts.complete();
  const found = await passagesFor(texts.library, question, { isWanted, limit, perSource: PASSAGES_PER_TEXT });
  const { sessionId, themeId } = scope;
  return new Map(
    found.map(({ id, textId, sourceId, text, locator }) => [
      id,
      { id: textId, from: 'texts', sessionId, themeId, sourceId, text, locator, modelWritten: false },
    ]),
  );
}

/** It keeps the index of the last scope that it was asked about. Its calls must not overlap. */
export function createFinder(): Finder {
  const texts = new StoredTexts();
  let last: { key: string; index: ScopeIndex } | undefined;

  async function indexOf({ scope, model }: Where): Promise<ScopeIndex> {
    const key = JSON.stringify([{ theme: scope.themeId, session: scope.sessionId, library: '' }[scope.level], model]);
    if (last?.key !== key) last = { key, index: new ScopeIndex(scope, model) };
    await last.index.catchUp();
    return last.index;
  }

  return {
    async find({ queries, limit, maxLength, withTexts, namesSources, ...where }) {
      const index = await indexOf(where);
      if (where.model) await index.loadVectors();
      const rankings = queries.flatMap(({ text, vector }, position) =>
        [index.keywords.rank(text, DEPTH), vector ? nearest(index.vectors, vector, DEPTH) : []].map((ranked) => ({
          ranked,
          weight: position === 0 ? 1 : 0.5,
        })),
      );
      const words = queries.map(({ text }) => text).join('\n');
      const asked = queries[0]?.text ?? '';
      const naming = namesSources ? await namingIn(index, asked) : undefined;
      const kept = new Map<string, Evidence>();
      const ofNamed = naming?.named[0] ? [{ question: naming.sought, limit, named: naming.named }] : [];
      for (const sought of withTexts ? [...ofNamed, { question: asked, limit }] : [])
        for (const [id, passage] of await inKeptTexts(texts, index, where.scope, sought)) kept.set(id, passage);
      const weight =
        WEIGHT_OF_TEXTS * rankings.reduce((sum, each) => sum + (each.ranked.length > 0 ? each.weight : 0), 0);
      rankings.push({ ranked: [...kept.keys()].map((id) => ({ id, score: 0 })), weight: weight || 1 });
      const fused = fuse(rankings).flatMap((id) => index.evidence.get(id) ?? kept.get(id) ?? []);
      const ranked = naming ? withNamedSources(index, naming, fused) : fused;
      // A capture copied to another session, or a file in two themes, counts once.
      return ranked
        .filter(
          ({ text, sourceId }, at) =>
            at === ranked.findIndex((other) => other.text === text && other.sourceId === sourceId),
        )
        .slice(0, limit)
        .map((evidence) => ({ ...evidence, text: bestPart(evidence.text, words, maxLength) }));
    },

    async sample({ limit, maxLength, ...where }) {
      const index = await indexOf(where);
      const some = inTurns([...evidenceBySource(index).values()]).slice(0, limit);
      const cut = some.map((evidence) => ({ ...evidence, text: bestPart(evidence.text, '', maxLength) }));
      return { some: cut, count: index.evidence.size };
    },

    async candidates({ sourceIds, ...where }) {
      const index = await indexOf(where);
      if (where.model) await index.loadVectors();
      return findSimilarPairs(index, sourceIds);
    },

    async unembedded({ limit, ...where }) {
      const lacking = await (await indexOf(where)).loadVectors();
      const next = lacking.slice(0, limit).map(({ id, text }) => ({ id, text, stamp: stampOf(text) }));
      return { next, count: lacking.length };
    },
  };
}
