import type { IGlobalKeyEvent } from 'node-global-key-listener';

/** The library's names, where lower case alone does not give ours. */
const OUR_NAMES: Record<string, string> = {
  'UP ARROW': 'arrowup',
  'DOWN ARROW': 'arrowdown',
  'LEFT ARROW': 'arrowleft',
  'RIGHT ARROW': 'arrowright',
  INS: 'insert',
  EQUALS: 'equal',
  DOT: 'period',
  BACKTICK: 'backquote',
  'FORWARD SLASH': 'slash',
  'SQUARE BRACKET OPEN': 'bracketleft',
  'SQUARE BRACKET CLOSE': 'bracketright',
  'NUMPAD PLUS': 'numpadadd',
  'NUMPAD MINUS': 'numpadsubtract',
  'NUMPAD DOT': 'numpaddecimal',
};

/** Keys that the library leaves unnamed or misnames, by the system's own code. */
const BY_CODE: Partial<Record<NodeJS.Platform, Record<number, string>>> = {
  linux: {
    ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [191 + index, `f${13 + index}`])),
    106: 'numpaddivide',
  },
  win32: { 192: 'backquote', 226: 'intlbackslash' },
  darwin: { 30: 'bracketright', 33: 'bracketleft' },
};

/** A key as chords name it. A modifier keeps its side, as in `leftctrl`. */
export function keyName(
  { name, vKey }: Pick<IGlobalKeyEvent, 'name' | 'vKey'>,
  platform: NodeJS.Platform,
): string | undefined {
  if (name?.startsWith('MOUSE')) return undefined;
  return BY_CODE[platform]?.[vKey] ?? (name ? (OUR_NAMES[name] ?? name.toLowerCase().replace(/ /g, '')) : undefined);
}
