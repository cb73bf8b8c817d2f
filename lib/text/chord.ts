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
