import { readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { ChordMatcher } from '@/native-host/keys/chord-matcher';
import { startDisplay } from '../support/display';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

async function listening(computer, options) {
  const extension = await connectExtension(computer, options);
  await expect.poll(() => extension.status.globalKeys).toBe(true);
  return extension;
}

const actionsOf = (extension) => extension.presses.map(({ action }) => action);
const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);

describe('on an X display', () => {
  test('a bound chord is one press however long it is held, and other keys are none', async () => {
    const { env, xdotool } = await startDisplay(onTestFinished);
    const computer = await installedHost({ keybinds: { capture_red: 'F24' } });
    const extension = await listening(computer, { env, settings: { keybinds: { next_theme: 'ctrl+alt+period' } } });
    await xdotool('key a F7 ctrl+F7 ctrl+shift+F9 ctrl+shift+F7 ctrl+shift+F7 202 ctrl+alt+period');
    await xdotool('keydown ctrl+shift+F8 sleep 1 keyup ctrl+shift+F8 key ctrl+shift+F1');
    await expect
      .poll(() => actionsOf(extension))
      .toEqual(['capture_green', 'capture_green', 'capture_red', 'next_theme', 'capture_orange', 'prev_theme']);
    expect(extension.presses[0].trigger).toBe('host-key');
  });

  test('only the profile that was focused last acts on a key', async () => {
    const { env, xdotool } = await startDisplay(onTestFinished);
    const computer = await installedHost();
    const [first, second] = [await listening(computer, { env }), await listening(computer, { env })];
    await first.link.call('focused');
    await xdotool('key ctrl+shift+F7');
    await expect.poll(() => actionsOf(first)).toEqual(['capture_green']);
    await first.kill();
    await xdotool('key ctrl+shift+F8');
    await expect.poll(() => actionsOf(second)).toEqual(['capture_orange']);
  });

  test('the listener outlives 60,000 events, is replaced when it is killed, and ends with the host', async () => {
    const { env, xdotool } = await startDisplay(onTestFinished);
    const computer = await installedHost();
    const extension = await listening(computer, { env });
    const [listener] = childrenOf(extension.child.pid);
    const firstHelper = childrenOf(listener);
    for (let round = 1; round <= 15; round += 1) {
      await xdotool('click --repeat 2000 --delay 0 1 key ctrl+shift+F7 sleep 0.5');
      await expect.poll(() => extension.presses).toHaveLength(round);
    }
    expect(childrenOf(extension.child.pid)).toEqual([listener]);
    expect(childrenOf(listener)).toEqual(firstHelper);

    process.kill(listener, 'SIGKILL');
    await expect.poll(() => extension.problems('keys'), { interval: 10 }).toHaveLength(1);
    await expect.poll(() => extension.status.globalKeys).toBe(true);
    await xdotool('key ctrl+shift+F8');
    await expect.poll(() => actionsOf(extension).slice(15)).toEqual(['capture_orange']);

    const [helper] = childrenOf(childrenOf(extension.child.pid)[0]);
    await extension.kill();
    await expect.poll(() => readFile(`/proc/${helper}/cmdline`, 'utf8').catch(() => '')).toBe('');
  });

  test('with global_keys off no helper runs, and the settings page switches it either way', async () => {
    const { env, xdotool } = await startDisplay(onTestFinished);
    const computer = await installedHost({ global_keys: false });
    expect((await computer.argus(['doctor'], env)).stdout).toContain('Global keys are switched off');
    const extension = await connectExtension(computer, { env });
    expect([extension.status.globalKeys, extension.problems('keys'), childrenOf(extension.child.pid)]).toEqual([
      false,
      [],
      [],
    ]);

    await extension.configure({ global_keys: true });
    await expect.poll(() => extension.status.globalKeys).toBe(true);
    await xdotool('key ctrl+shift+F7');
    await expect.poll(() => actionsOf(extension)).toEqual(['capture_green']);
    const [helper] = childrenOf(childrenOf(extension.child.pid)[0]);

    await extension.configure({});
    expect(extension.status.globalKeys).toBe(false);
    await expect.poll(() => childrenOf(extension.child.pid)).toEqual([]);
    await expect.poll(() => readFile(`/proc/${helper}/cmdline`, 'utf8').catch(() => '')).toBe('');
    expect((await computer.argus(['press', 'next_theme'])).code).toBe(0);
  });

  test('with no browser open, the doctor keeps to what the settings page chose last', async () => {
    const { env } = await startDisplay(onTestFinished);
    const computer = await installedHost();
    expect((await computer.argus(['doctor'], env)).stdout).toContain('The global key listener starts');
    const extension = await connectExtension(computer, { env });
    await extension.configure({ global_keys: false });
    await extension.kill();
    const { stdout } = await computer.argus(['doctor'], env);
    expect(stdout).toContain('No host is running');
    expect(stdout).toContain('Global keys are switched off');
    expect(stdout).not.toContain('listener');
  });

  test('Wayland and a helper that cannot start are plain problems with a remedy', async () => {
    const { env } = await startDisplay(onTestFinished);
    const computer = await installedHost();
    const onWayland = await connectExtension(computer, { env: { WAYLAND_DISPLAY: 'wayland-0' } });
    expect(onWayland.problems('keys')).toMatchObject([
      { message: expect.stringContaining('Wayland'), remedy: expect.stringContaining('argus press') },
    ]);
    await onWayland.quit();
    expect((await computer.argus(['doctor'], env)).stdout).toContain('listener starts');

    rmSync(join(computer.home, 'host/X11KeyServer'));
    expect((await computer.argus(['doctor'], env)).stdout).toMatch(/key listener is missing.*virus scanner/s);
    const extension = await connectExtension(computer, { env });
    await expect
      .poll(() => extension.problems('keys'))
      .toMatchObject([{ message: expect.stringContaining('key listener') }]);
    expect(await extension.sync()).toEqual({ durable: true });
  });
});

test("a chord's key is swallowed down, repeating and up, but not its modifiers, nor a letter typed with AltGr", () => {
  const matcher = new ChordMatcher('win32');
  matcher.keybinds = { ...DEFAULT_CONFIG.keybinds, capture_green: 'ctrl+alt+q' };
  const see = (...events) => events.map((event) => matcher.see(...event.split(' '), 0));
  const [passed, swallowed] = [{ swallow: false }, { swallow: true }];
  expect(see('leftctrl DOWN', 'leftalt DOWN', 'q DOWN', 'q DOWN', 'leftalt UP', 'q UP')).toEqual([
    passed,
    passed,
    { press: 'capture_green', swallow: true },
    swallowed,
    passed,
    swallowed,
  ]);
  expect(see('rightalt DOWN', 'q DOWN')).toEqual([passed, passed]);
});

test("the panel's chord is reported once and still reaches the browser", () => {
  const matcher = new ChordMatcher('darwin');
  matcher.keybinds = { ...DEFAULT_CONFIG.keybinds, toggle_panel: 'f13' };
  expect(['DOWN', 'DOWN', 'UP'].map((state) => matcher.see('f13', state, 0))).toEqual([
    { press: 'toggle_panel', swallow: false },
    { swallow: false },
    { swallow: false },
  ]);
});
