import fc from 'fast-check';
import { expect, test } from 'vitest';
import defaults from '@/config.json';
import { resolveConfig } from '@/lib/protocol/config';
import { readConfigLayer } from '@/lib/protocol/config-layer';
import { configSchema } from '@/lib/protocol/config-schema';

test('a copy of the defaults has no fault', () => {
  expect(readConfigLayer(defaults)).toEqual({ layer: defaults, faults: [] });
});

test('each bad key is named, and the rest is kept', () => {
  const { layer, faults } = readConfigLayer({
    websocketPort: 9000,
    require_token: 'yes',
    toast_duration_ms: 500,
    allowed_origins: ['http://localhost:3000', 'null'],
    keybinds: {
      capture_green: 'Shift + Ctrl + F13',
      capture_red: 'ctrl+shift+f13',
      captur_orange: 'f14',
      next_theme: 'ctrl+f99',
    },
  });
  expect(layer).toEqual({
    toast_duration_ms: 500,
    allowed_origins: ['http://localhost:3000'],
    keybinds: { capture_green: 'ctrl+shift+f13' },
  });
  expect(faults).toEqual(
    [
      /websocketPort.*"websocket_port"/,
      /^require_token/,
      /allowed_origins: "null"/,
      /capture_red.*capture_green/,
      /captur_orange.*"capture_orange"/,
      /next_theme.*f99/,
    ].map((fault) => expect.stringMatching(fault)),
  );
});

test('whatever the file holds, the result is a whole valid configuration', () => {
  const file = fc.oneof(fc.jsonValue(), fc.dictionary(fc.constantFrom(...Object.keys(defaults)), fc.jsonValue()));
  fc.assert(
    fc.property(file, (written) => configSchema.safeParse(resolveConfig(readConfigLayer(written).layer)).success),
    { seed: 1 },
  );
});
