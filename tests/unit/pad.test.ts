import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPairing } from '@/lib/capture/background/pairing';
import { resolveConfig } from '@/lib/protocol/config';
import { parseChord } from '@/lib/text/chord';

function timesRun(reports) {
  const pairOff = createPairing();
  let runs = 0;
  for (const [trigger, pressedAt, action = 'next_theme'] of reports)
    pairOff({ trigger, pressedAt, action }, () => ++runs);
  return runs;
}

test('presses that the host and the page both report run once each, however late either report comes', () => {
  const press = fc.record({ gap: fc.integer({ min: 40, max: 900 }), skew: fc.integer({ min: -16, max: 16 }) });
  const property = fc.property(
    fc.array(press, { maxLength: 40 }),
    fc.infiniteStream(fc.boolean()),
    (presses, turns) => {
      let time = 0;
      const host = presses.map(({ gap }) => ['host-key', (time += gap)]);
      const page = presses.map(({ skew }, index) => ['page-key', host[index][1] + skew]);
      const arrivals = [];
      while (host.length + page.length > 0)
        arrivals.push((turns.next().value && host.shift()) || page.shift() || host.shift());
      expect(timesRun(arrivals)).toBe(presses.length);
    },
  );
  fc.assert(property, { seed: 2 });
});

test.each([
  ['one trigger twice', 2, ['page-key', 0], ['page-key', 1]],
  ['three triggers at once', 1, ['host-key', 0], ['command', 9], ['command-line', 120]],
  ['two triggers a second apart', 2, ['host-key', 0], ['page-key', 1000]],
  ['two actions at once', 2, ['host-key', 0], ['page-key', 0, 'prev_theme']],
  ['a key and a click', 2, ['host-key', 0], ['button', 0]],
])('%s runs %i time(s)', (_, runs, ...reports) => {
  expect(timesRun(reports)).toBe(runs);
});

test.each([
  ['Shift + Control + F7', 'ctrl+shift+f7'],
  ['cmd-option-K', 'alt+meta+k'],
  ['F24', 'f24'],
  ['shift+a', undefined],
  ['ctrl+shift', undefined],
  ['ctrl+f25', undefined],
  ['ctrl+constructor', undefined],
])('the chord "%s" is read as %s', (written, chord) => {
  expect(parseChord(written).chord).toBe(chord);
});

test('the settings page wins over the file, and a chord never belongs to two actions', () => {
  const file = { toast_duration_ms: 1, websocket_port: 1, keybinds: { capture_red: 'f13' } };
  const chosen = { websocket_port: 2, keybinds: { capture_green: 'f13' } };
  const keybinds = { capture_green: 'f13', capture_red: '', next_theme: 'ctrl+shift+f3' };
  expect(resolveConfig(file, chosen)).toMatchObject({ toast_duration_ms: 1, websocket_port: 2, keybinds });
});
