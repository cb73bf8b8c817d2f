import { keyFromCode, toChord } from '@/lib/text/chord';

/** The chord of a key that a person really pressed. AltGr and an input method are for typing, so they give none. */
export function chordOf(event: KeyboardEvent): string | undefined {
  if (!event.isTrusted || event.isComposing || event.getModifierState('AltGraph')) return undefined;
  const { ctrlKey: ctrl, altKey: alt, shiftKey: shift, metaKey: meta } = event;
  return toChord({ ctrl, alt, shift, meta }, keyFromCode(event.code));
}

/** When the key went down, in milliseconds since 1970. A busy page gets the event much later. */
export function pressTimeOf(event: Event): number {
  return Date.now() - Math.max(0, performance.now() - event.timeStamp);
}

export const isModifier = ({ key }: KeyboardEvent): boolean => /^(Control|Shift|Alt|Meta)$/.test(key);
