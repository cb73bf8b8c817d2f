import { callModel } from '@/lib/ai/call-model';
import type { Service } from '@/lib/ai/service';
import { CITING_RULES, SOURCES_ARE_DATA, sourceLines } from '@/lib/ai/source-prompt';
import type { Excerpt } from '@/lib/model/answer';
import { type Connection, relationWords } from '@/lib/model/connection';
import { stampOf } from '@/lib/model/evidence';
import { pairId } from '@/lib/model/suggestion';
import { getEvidence } from '@/lib/search/store/evidence';
import { getExplanation, saveExplanation } from '@/lib/store/derived';
import { Refusal } from '@/lib/text/refusal';
import { pairExcerpts } from './discover';

const RULES = `A researcher has linked two sources. Explain in one short paragraph how they connect, from their words alone. If the link is weak or wrongly named, say so.
${SOURCES_ARE_DATA}
${CITING_RULES}`;

export interface Explained {
  text: string;
  model: string;
  excerpts: Excerpt[];
}

/** A pair is explained once, until either end or the name of their link changes. */
export async function explainConnection(
  service: Service,
  connection: Connection,
  signal?: AbortSignal,
): Promise<Explained> {
  const { fromId, toId } = connection;
  const ends = await getEvidence([fromId, toId]);
  const [from, to] = [ends.get(fromId), ends.get(toId)];
  if (!from || !to) throw new Refusal('One of the two captures has been deleted.');
  if (!from.text.trim() || !to.text.trim()) {
    throw new Refusal(
      'One of the two is an image with no description yet. Compute connections, with search by meaning on, gives it one.',
    );
  }
  const excerpts = await pairExcerpts(service, from, to);
  const content = `${sourceLines(excerpts)}\n\nThe link from 1 to 2 is named ${JSON.stringify(relationWords(connection))}.`;
  const [id, stamp] = [pairId(connection), stampOf(content)];
  const cached = await getExplanation(id);
  if (cached?.stamp === stamp) return { ...cached, excerpts };
  const { text, model } = await callModel(service, 'question', {
    system: RULES,
    messages: [{ role: 'user', content }],
    signal,
  });
  await saveExplanation({ id, fromId, toId, stamp, text, model });
  return { text, model, excerpts };
}
