import { callModel } from '@/lib/ai/call-model';
import type { Workload } from '@/lib/ai/ranking';
import type { Service } from '@/lib/ai/service';
import { sourceLines } from '@/lib/ai/source-prompt';
import type { Streamed } from '@/lib/ai/stream-reply';
import type { CritiqueRequest } from '@/lib/browser/critique-calls';
import type { Excerpt } from '@/lib/model/answer';
import { conceptId } from '@/lib/model/critique/concepts';
import { type CritiqueResult, type Finding, type Grounding, NO_RESULT } from '@/lib/model/critique/critique';
import { type WordsInTurn, wordFinder } from '@/lib/model/critique/reading';
import { newId } from '@/lib/model/ids';
import { pageKey } from '@/lib/model/page-key';
import { type RetrievalContext, roomOf } from '@/lib/search/jobs/retrieve';
import { excerptsOf } from '@/lib/search/store/evidence';
import { getCaptures } from '@/lib/store/queries/captures';
import { excerpt } from '@/lib/text/excerpt';
import { partsOf, type TurnPart } from '../parts';
import { CRITIQUE_RULES, contradictionsSchema, critiqueSchema, LIBRARY_RULES, turnLines } from '../prompts';

type ModelContext = RetrievalContext & { service: Service };

/** For one request. A page can see which of its words are painted, so few may depend on the library. */
const MAX_CONTRADICTIONS = 5;
const MAX_FINDINGS = 40;
const MAX_CONCEPTS = 15;
const KNOWN_CONCEPTS = 60;
const NOTE_LENGTH = 600;
const NAME_LENGTH = 60;

/** The quotes that bear on a part: never a model's words, the user's own, or those taken from this very page. */
async function evidenceFor({ service, finder }: ModelContext, part: TurnPart[], url: string): Promise<Excerpt[]> {
  const { limit, maxLength } = roomOf(service);
  const scope = { level: 'library' as const, sessionId: '', themeId: '' };
  const queries = [{ text: part.map(({ text }) => text).join('\n') }];
  const found = await finder.find({ scope, queries, limit: 5 * limit, maxLength: maxLength / 2 });
  const captures = await getCaptures(found.map(({ id }) => id));
  const quotes = new Set(
    captures.flatMap((each) =>
      each.kind === 'quote' && !each.modelWritten && each.pageKey !== pageKey(url) ? each.id : [],
    ),
  );
  return excerptsOf(found.filter(({ id }) => quotes.has(id)).slice(0, limit));
}

type Reply = Pick<Streamed<unknown>, 'text' | 'grounding'>;

/** Nothing where no source came back, although a search may have run. */
function groundingOf({ grounding }: Reply): Grounding | undefined {
  const sources = (grounding?.groundingChunks ?? []).flatMap(({ web }) =>
    web && /^https?:\/\//.test(web.uri) ? { url: web.uri, title: web.title ?? web.uri } : [],
  );
  return sources.length > 0 ? { sources, suggestions: grounding?.searchEntryPoint?.renderedContent } : undefined;
}

/** Whether a source supports the stretch of the reply in which this note stands. Google counts in bytes of UTF-8. */
export function isGrounded({ text, grounding }: Reply, note: string): boolean {
  const written = JSON.stringify(note).slice(1, -1);
  const place = text.indexOf(written);
  if (place < 0 || !written) return false;
  const bytesOf = (some: string): number => new TextEncoder().encode(some).length;
  const start = bytesOf(text.slice(0, place));
  return (grounding?.groundingSupports ?? []).some(({ segment, groundingChunkIndices }) => {
    if (!segment || !groundingChunkIndices?.some((index) => grounding?.groundingChunks?.[index]?.web)) return false;
    // Offsets start again in each part of a reply, so a segment's own text is the better guide.
    const found = segment.text ? text.indexOf(segment.text) : -1;
    const from = found < 0 ? (segment.startIndex ?? 0) : bytesOf(text.slice(0, found));
    const to = found < 0 ? (segment.endIndex ?? 0) : from + bytesOf(segment.text ?? '');
    return from < start + bytesOf(written) && start < to;
  });
}

/**
 * Criticises some turns. The library goes into a request of its own, which cannot search the web, so a page that
 * talks the model round has no way to send it anywhere. Neither request has a tool that writes.
 */
export async function runCritique(
  context: ModelContext,
  request: CritiqueRequest,
  work: Workload,
): Promise<CritiqueResult> {
  const { service, signal, onStep } = context;
  const { reading, turnIds, knownConcepts } = request;
  const parts = partsOf(reading.turns, turnIds, service.account.provider);
  const outcome: CritiqueResult = { ...structuredClone(NO_RESULT), turnIds };

  for (const [index, part] of parts.entries()) {
    const progress = parts.length > 1 ? ` (part ${index + 1} of ${parts.length})` : '';
    const finders = part.map(({ text }) => wordFinder(text));
    function placed(turn: number, cited: string): WordsInTurn | undefined {
      const [turnId, words] = [part[turn - 1]?.turn.id, finders[turn - 1]?.(cited)];
      return turnId && words ? { turnId, words } : undefined;
    }
    function add(
      said: { turn: number; words: string; note: string },
      fields: Partial<Finding> & Pick<Finding, 'category'>,
    ): void {
      const place = placed(said.turn, said.words);
      const finding = place && { ...place, ...fields, id: newId('finding'), note: excerpt(said.note, NOTE_LENGTH) };
      const isDuplicate = (other: Finding): boolean =>
        (['turnId', 'words', 'category', 'evidenceId'] as const).every((field) => other[field] === finding?.[field]);
      if (!finding) outcome.dropped += 1;
      else if (!outcome.findings.some(isDuplicate)) outcome.findings.push(finding);
    }

    onStep?.(`Reading critically${progress}…`);
    const known = [...new Set([...knownConcepts, ...outcome.concepts.map(({ name }) => name)])].slice(-KNOWN_CONCEPTS);
    const reply = await callModel(service, work, {
      system: CRITIQUE_RULES,
      messages: [{ role: 'user', content: `Known concepts: ${JSON.stringify(known)}\n\n${turnLines(part)}` }],
      schema: critiqueSchema,
      searchesWeb: true,
      signal,
    });
    const { findings, concepts, relations } = reply.value;
    for (const said of findings.slice(0, MAX_FINDINGS))
      add(said, { category: said.category, wasCheckedOnWeb: isGrounded(reply, said.note) });
    for (const { name, turn, words } of concepts.slice(0, MAX_CONCEPTS)) {
      const place = placed(turn, words) ?? placed(turn, name);
      if (place && name.trim())
        outcome.concepts.push({ ...place, id: conceptId(name), name: excerpt(name, NAME_LENGTH) });
    }
    for (const { from, to, label } of relations.slice(0, MAX_CONCEPTS ** 2)) {
      outcome.relations.push({ from: conceptId(from), to: conceptId(to), label: excerpt(label, NAME_LENGTH / 2) });
    }
    outcome.groundings.push(...[groundingOf(reply) ?? []].flat());
    outcome.notices.push(...[reply.fallback ?? []].flat());
    outcome.model = reply.model;

    onStep?.(`Comparing with your library${progress}…`);
    const evidence = await evidenceFor(context, part, reading.metadata.url);
    if (evidence.length === 0) continue;
    const { value } = await callModel(service, work, {
      system: LIBRARY_RULES,
      messages: [{ role: 'user', content: `Sources:\n${sourceLines(evidence)}\n\n${turnLines(part)}` }],
      schema: contradictionsSchema,
      signal,
    });
    for (const said of value.contradictions.slice(0, MAX_CONTRADICTIONS)) {
      const evidenceId = evidence[said.source - 1]?.id;
      if (evidenceId) add(said, { category: 'factuality', evidenceId });
      else outcome.dropped += 1;
    }
  }
  signal?.throwIfAborted();
  return outcome;
}
