import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { everydayUseOf } from '@/lib/text/chord';
import { BROWSERS } from '@/native-host/install/browsers';
import { ChordMatcher } from '@/native-host/keys/chord-matcher';
import { readHelperEvent } from '@/native-host/keys/helper-events';
import { failureIn, failureToStart } from '@/native-host/keys/key-helpers';
import { listenerProblem } from '@/native-host/keys/key-problems';
import { portProblem } from '@/native-host/server/port-keeper';

test.each([
  ['the key at Q on a French keyboard, which types A', 'win32', 'KEYBOARD,DOWN,65,16,0,0,7\r', 'q'],
  ['the key at Y on a German one, which types Z', 'win32', 'KEYBOARD,DOWN,90,21,0,0,7', 'y'],
  ['the key at the semicolon on a German one', 'win32', 'KEYBOARD,DOWN,192,39,0,0,7', 'semicolon'],
  ['a letter that a program sends with no scan code', 'win32', 'KEYBOARD,DOWN,65,0,0,0,7', 'a'],
  ['the right Ctrl, which has the scan code of the left', 'win32', 'KEYBOARD,DOWN,163,29,0,0,7', 'rightctrl'],
  ['F24', 'win32', 'KEYBOARD,DOWN,135,118,0,0,7', 'f24'],
  ['a bracket', 'darwin', 'KEYBOARD,DOWN,33,0.0,0.0,7', 'bracketleft'],
  ['F13', 'linux', 'KEYBOARD,DOWN,191,0,0,7', 'f13'],
  ['a mouse button, which has the code of a letter', 'darwin', 'MOUSE,DOWN,0,12.5,40.0,7', undefined],
])('%s is named by its place on %s', (_what, platform, line, key) => {
  expect(readHelperEvent(line, platform)).toEqual({ id: '7', state: 'DOWN', key });
});

/** Each event is a key, its state, and the second at which it comes. */
function pressesOnWindows(...events) {
  const matcher = new ChordMatcher('win32');
  matcher.keybinds = DEFAULT_CONFIG.keybinds;
  return events
    .map((event) => event.split(' '))
    .flatMap(([key, state, second]) => matcher.see(key, state, second * 1000).press ?? []);
}

test.each([
  ['Win+L', ['leftmeta DOWN 1', 'l DOWN 1']],
  ['Win+L, with the L unheard', ['leftmeta DOWN 1']],
  ['Ctrl+Alt+Delete', ['rightctrl DOWN 1', 'leftalt DOWN 1']],
])('after %s, whose release nobody hears, the pad works at once', (_keys, locking) => {
  const unlocked = ['return UP 5', 'leftctrl DOWN 6', 'leftshift DOWN 6', 'f7 DOWN 6'];
  expect(pressesOnWindows(...locking, ...unlocked)).toEqual(['capture_green']);
});

test('Ctrl and Shift can be held through a pause', () => {
  const held = ['leftctrl DOWN 1', 'leftshift DOWN 1', 'f7 DOWN 9', 'f7 UP 9', 'f8 DOWN 19'];
  expect(pressesOnWindows(...held)).toEqual(['capture_green', 'capture_orange']);
});

test('each way that the Mac helper fails has its own remedy, and the permission is asked for Node', () => {
  const { remedy } = listenerProblem(failureIn('Failed to create event tap. This may be because the application…'));
  expect(remedy).toContain(`allow node. If it is not listed, add "${process.execPath}"`);
  expect(listenerProblem(failureToStart({ errno: -86 })).remedy).toContain('--install-rosetta');
  expect(listenerProblem(failureIn('Timeout error raised on key listener')).remedy).toContain('restarting');
  expect(failureIn('Sending VK_HELP to prevent win_key_up triggering start menu')).toBeUndefined();
});

test('the keys of everyday work are known, on a Mac too, and none of the defaults is one', () => {
  const everyday = ['ctrl+c', 'meta+c', 'ctrl+z', 'shift+meta+z', 'f5', 'ctrl+shift+arrowleft'];
  expect(everyday.map(everydayUseOf)).toEqual([
    'copies',
    'copies',
    'undoes',
    'redoes',
    'reloads a page',
    'moves through text',
  ]);
  expect([...Object.values(DEFAULT_CONFIG.keybinds), 'f13', 'alt+g', 'ctrl+alt+c'].filter(everydayUseOf)).toEqual([]);
});

test("Brave is registered in Chrome's place on macOS and Windows", () => {
  const placesOf = ({ darwin, win32 }) => [darwin.dataFolder, win32.registryKey];
  expect(placesOf(BROWSERS.brave)).toEqual(placesOf(BROWSERS.chrome));
});

test('Anki is named for the port that it shares with ARGUS, and for no other', () => {
  const messages = [8765, 8766].map((port) => portProblem(port, { code: 'EADDRINUSE' }).message);
  expect(messages.map((message) => message.includes('AnkiConnect'))).toEqual([true, false]);
});
