import { describeProblem } from '@/lib/model/fields';
import { isOrigin } from './access';
import { type ConfigLayer, chordSchema, configLayerSchema, configSchema } from './config-schema';
import { isPadAction, type Keybinds, PAD_ACTIONS } from './pad';

const SETTINGS = Object.keys(configSchema.shape);

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function letterPairs(name: string): string[] {
  const letters = name.toLowerCase().replace(/[^a-z]/g, '');
  return Array.from(letters.slice(1), (_, index) => letters.slice(index, index + 2));
}

/** Names the known key that shares most of its letter pairs with a mistyped one. */
function suggestion(typed: string, known: readonly string[]): string {
  const pairs = letterPairs(typed);
  const shared = (name: string): number => letterPairs(name).filter((pair) => pairs.includes(pair)).length;
  const [nearest = ''] = [...known].sort((a, b) => shared(b) - shared(a));
  return shared(nearest) * 2 > pairs.length ? ` (did you mean "${nearest}"?)` : '';
}

function readKeybinds(written: Record<string, unknown>, faults: string[]): Partial<Keybinds> {
  const keybinds: Partial<Keybinds> = {};
  for (const [action, value] of Object.entries(written)) {
    const { data: chord, error } = chordSchema.safeParse(value);
    const holder = chord && PAD_ACTIONS.find((other) => keybinds[other] === chord);
    if (!isPadAction(action)) faults.push(`keybinds.${action} is not an action${suggestion(action, PAD_ACTIONS)}`);
    else if (error) faults.push(`keybinds.${action} is ignored. ${describeProblem(error)}`);
    else if (holder) faults.push(`keybinds.${action} is ignored, because ${chord} is the key of ${holder} already`);
    else keybinds[action] = chord;
  }
  return keybinds;
}

function readOrigins(written: unknown[], faults: string[]): string[] {
  for (const origin of written.filter((entry) => !isOrigin(entry))) {
    faults.push(
      `allowed_origins: ${JSON.stringify(origin)} is ignored. Give one origin, such as http://localhost:3000`,
    );
  }
  return written.filter(isOrigin);
}

/** Keeps every valid setting of a user's `config.json`, and names each key that is not. */
export function readConfigLayer(written: unknown): { layer: ConfigLayer; faults: string[] } {
  if (!isObject(written)) return { layer: {}, faults: ['it must hold one object, such as {"websocket_port": 8765}'] };
  const layer: ConfigLayer = {};
  const faults: string[] = [];
  for (const [key, value] of Object.entries(written)) {
    if (!SETTINGS.includes(key)) faults.push(`"${key}" is not a setting${suggestion(key, SETTINGS)}`);
    else if (key === 'keybinds' && isObject(value)) layer.keybinds = readKeybinds(value, faults);
    else if (key === 'allowed_origins' && Array.isArray(value)) layer.allowed_origins = readOrigins(value, faults);
    else if (key.endsWith('_dir') && typeof value === 'string' && /\p{Cc}/u.test(value))
      faults.push(`${key}: JSON reads a single backslash as a line break or tab here. Write it twice`);
    else {
      const { data, error } = configLayerSchema.safeParse({ [key]: value });
      if (error) faults.push(describeProblem(error));
      else Object.assign(layer, data);
    }
  }
  return { layer, faults };
}
