import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { messageOf } from '@/lib/model/refusal';
import { resolveConfig } from '@/lib/protocol/config';
import { readConfigLayer } from '@/lib/protocol/config-layer';
import type { ConfigLayer } from '@/lib/protocol/config-schema';
import type { HostProblem } from '@/lib/protocol/host-calls';
import { isMissing } from './files';
import { HOME } from './home';

export interface ConfigFile {
  layer: ConfigLayer;
  problems: HostProblem[];
}

/** While the file is not JSON, as in the middle of an edit, what it said before still holds. */
export function readConfigFile(before: ConfigLayer = {}): ConfigFile {
  const toProblem = (message: string): HostProblem => ({
    part: 'config',
    message,
    remedy: `Correct it in ${HOME.config}. ARGUS reads the file again when you save it.`,
  });
  try {
    const text = new TextDecoder().decode(readFileSync(HOME.config));
    const { layer, faults } = readConfigLayer(text.trim() ? JSON.parse(text) : {});
    return { layer, problems: faults.map((fault) => toProblem(`config.json: ${fault}.`)) };
  } catch (error) {
    if (isMissing(error)) return { layer: {}, problems: [] };
    const cause = messageOf(error).replace(/\s+/g, ' ');
    return { layer: before, problems: [toProblem(`config.json cannot be read as JSON: ${cause}.`)] };
  }
}

/** Only the file can move the mirror: the host takes no path from a message. */
export function mirrorFolderOf({ layer }: ConfigFile): string {
  return resolve(HOME.root, resolveConfig(layer).session_dir.replace(/^~(?=$|[\\/])/, homedir));
}
