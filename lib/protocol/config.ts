import defaults from '@/config.json';
import type { Config, ConfigLayer } from './config-schema';
import { PAD_ACTIONS } from './pad';

export const DEFAULT_CONFIG: Config = defaults;

/** A chord that the layer takes leaves the action that had it. */
function overlay(below: Config, layer: ConfigLayer): Config {
  const taken = Object.values(layer.keybinds ?? {});
  const keybinds = { ...below.keybinds };
  for (const action of PAD_ACTIONS) {
    keybinds[action] = layer.keybinds?.[action] ?? (taken.includes(keybinds[action]) ? '' : keybinds[action]);
  }
  return { ...below, ...layer, keybinds };
}

/** Lays each layer over the defaults, the last winning. */
export function resolveConfig(...layers: ConfigLayer[]): Config {
  return layers.reduce(overlay, DEFAULT_CONFIG);
}
