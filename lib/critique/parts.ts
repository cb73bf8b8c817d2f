import type { Turn } from '@/lib/model/critique/reading';
import type { Provider } from '@/lib/model/model-account';
import { counted, excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';

/** A turn, or so much of a long one as fits a request. */
export interface TurnPart {
  turn: Turn;
  text: string;
  /** What the user said just before, by which flattery is told. */
  inReplyTo?: string;
}

const MAX_PARTS = 60;

/** Ollama's context can be as small as 4,000 tokens. */
const roomFor = (provider: Provider): number => (provider === 'compatible' ? 5000 : 30_000);

/** At the last paragraph, sentence or word that ends in the second half of the room. Joined, the pieces are the text. */
function cut(text: string, room: number): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + room);
    const ends = ['\n', '. ', '。', ' '].map((mark) => window.lastIndexOf(mark) + mark.length);
    const end =
      start + room >= text.length
        ? room
        : (ends.find((place) => place > room / 2) ?? window.replace(/\p{Cs}$/u, '').length);
    pieces.push(window.slice(0, end));
    start += end;
  }
  return pieces;
}

/** The chosen turns, whole, in as many requests as they need. */
export function partsOf(turns: Turn[], turnIds: string[], provider: Provider): TurnPart[][] {
  const [chosen, room] = [new Set(turnIds), roomFor(provider)];
  const parts: TurnPart[][] = [];
  let left = 0;
  for (const [index, turn] of turns.entries()) {
    if (!chosen.has(turn.id)) continue;
    const before = turns[index - 1];
    const inReplyTo = before?.role === 'user' ? excerpt(before.text, room / 5) : undefined;
    for (const text of cut(turn.text, room)) {
      const length = text.length + (inReplyTo?.length ?? 0);
      if (length > left) {
        parts.push([]);
        left = room;
      }
      parts.at(-1)?.push({ turn, text, inReplyTo });
      left -= length;
    }
  }
  if (parts.length > MAX_PARTS) {
    throw new Refusal(
      `This is too long to check: it has more than about ${counted(MAX_PARTS * room, 'character')}. Nothing was sent.`,
    );
  }
  return parts;
}
