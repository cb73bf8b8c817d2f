// A chord is written as its modifiers in the order below, then one key: "ctrl+shift+f7". A key is named by
// its place on the keyboard (`KeyboardEvent.code`), so a chord means the same under every layout.

const MODIFIERS = ['ctrl', 'alt', 'shift', 'meta'] as const;
export type Modifiers = Record<(typeof MODIFIERS)[number], boolean>;

const ALIASES: Record<string, string> = {
  control: 'ctrl',
  option: 'alt',
  cmd: 'meta',
  command: 'meta',
  super: 'meta',
  win: 'meta',
  up: 'arrowup',
  down: 'arrowdown',
  left: 'arrowleft',
  right: 'arrowright',
};

const FUNCTION_KEY = /^f([1-9]|1\d|2[0-4])$/;
const OTHER_KEY =
  /^([a-z\d]|numpad(\d|add|subtract|multiply|divide|decimal)|arrow(up|down|left|right)|page(up|down)|home|end|insert|delete|space|minus|equal|comma|period|slash|backslash|semicolon|quote|backquote|bracket(left|right))$/;

export function keyFromCode(code: string): string {
  return code.replace(/^(Key|Digit)/, '').toLowerCase();
}

export function toChord(modifiers: Modifiers, key: string): string {
  return [...MODIFIERS.filter((modifier) => modifiers[modifier]), key].join('+');
}

/** Reads a chord as a person writes it: any case, order or spacing, and the usual other names for modifiers. */
export function parseChord(written: string): { chord: string } | { problem: string } {
  const parts = written
    .toLowerCase()
    .split(/[\s+-]+/)
    .filter(Boolean)
    .map((part) => (Object.hasOwn(ALIASES, part) ? (ALIASES[part] as string) : part));
  const has = (modifier: string): boolean => parts.includes(modifier);
  const modifiers = { ctrl: has('ctrl'), alt: has('alt'), shift: has('shift'), meta: has('meta') };
  const [key, ...others] = parts.filter((part) => !Object.hasOwn(modifiers, part));

  if (!key || others.length > 0) return { problem: 'A chord has exactly one key, such as ctrl+shift+f7' };
  if (FUNCTION_KEY.test(key)) return { chord: toChord(modifiers, key) };
  if (!OTHER_KEY.test(key)) return { problem: `"${key}" is not a key that ARGUS can use` };
  if (!modifiers.ctrl && !modifiers.alt && !modifiers.meta) {
    return { problem: 'That key is needed for typing. Add Ctrl, Alt or Meta, or use a function key' };
  }
  return { chord: toChord(modifiers, key) };
}

/** The keys to show for a chord, such as Ctrl, Shift and F7. */
export function chordCaps(chord: string): string[] {
  return chord ? chord.split(/\+(?!$)/).map((part) => part.charAt(0).toUpperCase() + part.slice(1)) : [];
}

/** With Ctrl, or with Command on a Mac. */
const EVERYDAY_WITH_CTRL: Record<string, string> = {
  a: 'selects everything',
  b: 'makes text bold',
  c: 'copies',
  d: 'makes a bookmark',
  f: 'searches a page',
  i: 'makes text italic',
  k: 'finds a command',
  l: 'goes to the address bar',
  n: 'opens a window',
  p: 'prints',
  q: 'quits',
  r: 'reloads a page',
  s: 'saves',
  t: 'opens a tab',
  u: 'underlines',
  v: 'pastes',
  w: 'closes a tab',
  x: 'cuts',
  y: 'redoes',
  z: 'undoes',
  0: 'resets the zoom',
  equal: 'zooms in',
  minus: 'zooms out',
  insert: 'copies',
  delete: 'deletes a word',
  f4: 'closes a tab',
  f5: 'reloads a page',
  'shift+t': 'reopens a tab',
  'shift+v': 'pastes plain text',
  'shift+z': 'redoes',
};

const EVERYDAY: Record<string, string> = {
  f1: 'opens help',
  f2: 'renames',
  f3: 'searches a page',
  f5: 'reloads a page',
  f6: 'goes to the address bar',
  f11: 'fills the screen',
  f12: 'opens the developer tools',
  'alt+f4': 'closes a window',
  'alt+arrowleft': 'goes back',
  'alt+arrowright': 'goes forward',
};

/** What most programs do for a chord, such as "copies". They would no longer see it if ARGUS took it. */
export function everydayUseOf(chord: string): string | undefined {
  const rest = /^ctrl\+(.+)/.exec(chord)?.[1] ?? (/\bmeta\+/.test(chord) ? chord.replace('meta+', '') : undefined);
  if (rest === undefined) return EVERYDAY[chord];
  if (/^[1-9]$/.test(rest)) return 'goes to a tab';
  if (/^(shift\+)?(arrow|home|end|page)/.test(rest)) return 'moves through text';
  return EVERYDAY_WITH_CTRL[rest];
}
