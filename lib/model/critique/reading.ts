import type { Locator } from '@/lib/model/locator';
import { exactWordsIn } from '@/lib/text/matching/exact-words';
import { stampOf } from '../evidence';
import type { SourceMetadata } from '../source';

/** A message of a chat, the text of an article, or a page of a file. */
export interface Turn {
  /** Made from its role and text, so it is the same on every visit and whatever else is on the page. */
  id: string;
  role: 'user' | 'assistant' | 'page';
  text: string;
  /** Where the address alone does not say. */
  locator?: Locator;
  /** What an answer sets as block quotations. */
  blockQuotes?: string[];
}

/** What any reader gives. */
export interface PageReading {
  metadata: SourceMetadata;
  turns: Turn[];
  /** The chatbot's name, also where its page could be read only as any other. */
  chatbot?: string;
  /** Some turns of a long chat were not on the page. */
  isPartial?: boolean;
  /** An answer was still being written, and is left out. */
  isStreaming?: boolean;
}

/** Words to be found in the page again. */
export interface WordsInTurn {
  turnId: string;
  words: string;
}

export function withIds<Read extends Omit<Turn, 'id'>>(turns: Read[]): (Read & Turn)[] {
  const seen = new Map<string, number>();
  return turns.map((turn) => {
    const stem = `${turn.role}-${turn.text.length}-${(stampOf(turn.text) >>> 0).toString(36)}`;
    seen.set(stem, (seen.get(stem) ?? 0) + 1);
    return { ...turn, id: `${stem}-${seen.get(stem)}` };
  });
}

export const isConversation = ({ turns }: PageReading): boolean => turns.some(({ role }) => role !== 'page');

/** What the user should know of how the page was read. */
export function noticesOf(reading: PageReading): string[] {
  const { chatbot, isPartial, isStreaming } = reading;
  return [
    chatbot &&
      !isConversation(reading) &&
      `ARGUS found no turns on this ${chatbot} page, which may have changed. It was read as any other page.`,
    isPartial && 'Only part of this chat was on the page. Scroll to the rest and try again to add it.',
    isStreaming && 'An answer was still being written, and was left out.',
  ].filter((notice) => typeof notice === 'string' && notice !== '') as string[];
}

/** Gives, for some words, the text's own writing of them. Typography and white space may differ, and nothing else. */
export function wordFinder(text: string): (words: string) => string | undefined {
  const placesOf = exactWordsIn(text);
  return (words) => {
    const [span] = placesOf(words);
    return span && text.slice(span.start, span.end);
  };
}
