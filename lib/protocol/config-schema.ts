import { z } from 'zod';
import { nameSchema } from '@/lib/model/fields';
import { parseChord } from '@/lib/text/chord';
import { PAD_ACTIONS } from './pad';

export const chordSchema = z.string().transform((written, context) => {
  const parsed = written === '' ? { chord: '' } : parseChord(written);
  if ('chord' in parsed) return parsed.chord;
  context.addIssue({ code: 'custom', message: parsed.problem });
  return z.NEVER;
});

const namesSchema = z.array(nameSchema).min(1, 'Give at least one name').max(100);

export const configSchema = z.object({
  websocket_port: z.int().min(1).max(65_535),
  session_dir: z.string().min(1),
  keybinds: z.record(z.enum(PAD_ACTIONS), chordSchema),
  default_themes: namesSchema,
  default_subtopics: namesSchema,
  toast_duration_ms: z.int().min(0).max(600_000),
  allowed_origins: z.array(z.string()),
  require_token: z.boolean(),
  global_keys: z.boolean(),
  sync_dir: z.string().trim().min(1, 'Give a folder, or null for no sync').nullable(),
});
export type Config = z.infer<typeof configSchema>;

/** What the user's `config.json` or the settings page sets: any subset. */
export const configLayerSchema = configSchema
  .extend({ keybinds: z.partialRecord(z.enum(PAD_ACTIONS), chordSchema) })
  .partial();
export type ConfigLayer = z.infer<typeof configLayerSchema>;
