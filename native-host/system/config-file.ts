import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { resolveConfig } from '@/lib/protocol/config';
import { readConfigLayer } from '@/lib/protocol/config-layer';
import { type Config, type ConfigLayer, configLayerSchema } from '@/lib/protocol/config-schema';
import type { HostProblem } from '@/lib/protocol/host-calls';
import { parseJson } from '@/lib/text/parse-json';
import { messageOf } from '@/lib/text/refusal';
import { decodeText } from '@/lib/text/text-file';
import { isMissing, readRecord, writeRecord } from './files';
import { HOME } from './home';

export interface ConfigFile {
  layer: ConfigLayer;
  problems: HostProblem[];
}

/** While the file is not JSON, what it said before still holds: a stray comma must not move the mirror or drop the token. */
export function readConfigFile(): ConfigFile {
  const toProblem = (message: string): HostProblem => ({
    part: 'config',
    message,
    remedy: `Correct it in ${HOME.config}. ARGUS reads the file again when you save it.`,
  });
  try {
    const text = decodeText(readFileSync(HOME.config));
    const { layer, faults } = readConfigLayer(text.trim() ? parseJson(text) : {});
    return { layer, problems: faults.map((fault) => toProblem(`config.json: ${fault}.`)) };
  } catch (error) {
    if (isMissing(error)) return { layer: {}, problems: [] };
    const cause = messageOf(error).replace(/\s+/g, ' ').replace(/\.$/, '');
    return {
      layer: readRecord(HOME.lastGoodConfig, configLayerSchema) ?? {},
      problems: [toProblem(`config.json cannot be read as JSON. ${cause}.`)],
    };
  }
}

/** What the settings page had set when a host last ran. */
export function lastSettings(): ConfigLayer {
  return readRecord(HOME.lastSettings, configLayerSchema) ?? {};
}

export function rememberConfig({ layer }: ConfigFile, settings: ConfigLayer): void {
  try {
    writeRecord(HOME.lastGoodConfig, layer);
    writeRecord(HOME.lastSettings, settings);
  } catch {
    // The host already reports a home that it cannot write to, for its record there.
  }
}

/** A relative path starts at ARGUS_HOME, and `~` is the user's home. */
export function resolveFolder(written: string): string {
  return resolve(HOME.root, written.replace(/^~(?=$|[\\/])/, homedir));
}

export function syncFolderOf({ sync_dir }: Config): string | null {
  return sync_dir === null ? null : resolveFolder(sync_dir);
}

/** Only the file can move the mirror, and no message can. */
export function mirrorFolderOf({ layer }: ConfigFile): string {
  return resolveFolder(resolveConfig(layer).session_dir);
}
