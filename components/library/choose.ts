import { chosenConfig } from '@/lib/browser/settings';
import { type ConfigLayer, configLayerSchema } from '@/lib/protocol/config-schema';
import { Refusal } from '@/lib/text/refusal';

/** Stores what the user set. A key set to `undefined` is left to `config.json` again. */
export async function choose(fields: ConfigLayer): Promise<void> {
  const { data, error } = configLayerSchema.safeParse({ ...(await chosenConfig.get()), ...fields });
  if (error) throw new Refusal(`Not saved. ${error.issues[0]?.message}`);
  await chosenConfig.set(JSON.parse(JSON.stringify(data)));
}
