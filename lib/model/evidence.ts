import type { Answer } from './answer';
import type { Capture } from './capture';
import type { Locator } from './locator';
import type { Passage } from './passage';
import type { Weight } from './weight';

/** What a question is asked of. */
export interface Scope {
  level: Answer['level'];
  sessionId: string;
  themeId: string;
}

/** All that a model may ever see of a capture or passage. Its fields are picked one by one, and none holds a note. */
export interface Evidence {
  id: string;
  from: 'captures' | 'passages' | 'texts';
  /** Of a kept text, those that it was asked from. */
  sessionId: string;
  themeId: string;
  sourceId?: string;
  text: string;
  modelWritten: boolean;
  weight?: Weight;
  /** The question names its source. */
  isNamed?: boolean;
  locator: Locator;
}

/** A region is known by what a model saw in it, once it has been described. */
export function evidenceOf(row: Capture | Passage, description?: string): Evidence {
  const { id, sessionId, themeId, sourceId } = row;
  return {
    ...{ id, sessionId, themeId, sourceId },
    ...('weight' in row ? { from: 'captures', weight: row.weight } : { from: 'passages' }),
    text: description ? `${row.text}\n${description}`.trim() : row.text,
    modelWritten: row.modelWritten || !!description,
    locator: row.locator,
  };
}

export function isInScope(row: Pick<Evidence, 'sessionId' | 'themeId'>, { level, sessionId, themeId }: Scope): boolean {
  return level === 'library' || (level === 'session' ? row.sessionId === sessionId : row.themeId === themeId);
}

/** Tells whether what was derived from a text is still of that text. FNV-1a. */
export function stampOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}
