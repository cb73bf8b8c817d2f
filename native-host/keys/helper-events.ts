// A helper prints a line for each key or mouse button: `KEYBOARD,DOWN,CODE,X,Y,ID`. On Windows the key's scan code
// follows its code.

import { MacGlobalKeyLookup } from 'node-global-key-listener/build/ts/_data/MacGlobalKeyLookup.js';
import { WinGlobalKeyLookup } from 'node-global-key-listener/build/ts/_data/WinGlobalKeyLookup.js';
import { X11GlobalKeyLookup } from 'node-global-key-listener/build/ts/_data/X11GlobalKeyLookup.js';

export interface HelperEvent {
  id: string;
  state: 'DOWN' | 'UP';
  /** As chords name it. A modifier keeps its side, as in `leftctrl`. A mouse button has no name. */
  key: string | undefined;
}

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

/** X11 numbers the keys from 8. Below that offset its table is that of a PC's scan codes. */
const X11_OFFSET = 8;

function nameIn(table: typeof X11GlobalKeyLookup, code: number): string | undefined {
  const name = table[code]?.standardName;
  return name ? (OUR_NAMES[name] ?? name.toLowerCase().replaceAll(' ', '')) : undefined;
}

/** Windows' codes for digits, letters and punctuation, which go with the character and not with the key. */
const followsLayout = (code: number): boolean => (code >= 48 && code <= 90) || (code >= 186 && code <= 226);

function keyName(platform: NodeJS.Platform, code: number, scanCode: number): string | undefined {
  const mended = BY_CODE[platform]?.[code];
  if (platform === 'darwin') return mended ?? nameIn(MacGlobalKeyLookup, code);
  if (platform !== 'win32') return mended ?? nameIn(X11GlobalKeyLookup, code - X11_OFFSET);
  // A key that a program sends may have no scan code.
  const byPlace = followsLayout(code) ? nameIn(X11GlobalKeyLookup, scanCode) : undefined;
  return byPlace ?? mended ?? nameIn(WinGlobalKeyLookup, code);
}

export function readHelperEvent(line: string, platform: NodeJS.Platform): HelperEvent | undefined {
  const [device, state, code, ...rest] = line.trim().split(',');
  const id = rest.at(-1);
  if (!id || (state !== 'DOWN' && state !== 'UP')) return undefined;
  return { id, state, key: device === 'KEYBOARD' ? keyName(platform, Number(code), Number(rest[0])) : undefined };
}
