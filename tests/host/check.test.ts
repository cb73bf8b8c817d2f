import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

test('check catches a changed number in a draft, against every session, one session or a file', async () => {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  const { library } = extension;
  const naps = library.capture('Naps improved recall by 12% in adults.');
  const diet = library.capture('Breakfast made no difference.', { sessionId: library.addSession('Second paper') });
  library.trash('captures', library.capture('Coffee helps bees remember.').id);
  await extension.sync();
  await extension.quit();

  const draft = join(computer.root, 'draft.md');
  const check = (text, ...args) => {
    writeFileSync(draft, text);
    return computer.argus(['check', draft, ...args]);
  };
  const bent = '\ufeff# Draft\r\n\r\nThey “improved recall by 21%”.\r\n\r\n> Breakfast made no difference.\r\n';
  const found = await check(bent, '--json');
  expect(found.code).toBe(1);
  expect(JSON.parse(found.stdout)).toMatchObject([
    { quote: 'improved recall by 21%', line: 3, state: 'altered', capture_id: naps.id },
    { quote: 'Breakfast made no difference.', line: 5, state: 'exact', capture_id: diet.id },
  ]);
  expect((await check(bent)).stdout).toContain('improved recall by [-12%-] {+21%+}');
  const sessionFile = join(computer.folderOf(library), `${library.sessionId}.json`);
  for (const narrowing of [
    ['--session', 'Thesis'],
    ['--from', sessionFile],
  ]) {
    expect(JSON.parse((await check(bent, '--json', ...narrowing)).stdout)).toMatchObject([
      { state: 'altered' },
      { state: 'unknown', capture_id: null },
    ]);
  }

  expect((await check('"Coffee helps bees remember."')).code).toBe(0);
  expect((await check('"Coffee helps bees remember."', '--strict')).code).toBe(1);
  expect(await check('', '--json')).toEqual({ code: 0, stdout: '[]\n', stderr: '' });
  expect(await check(Buffer.from(bent, 'utf16le'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('UTF-8'),
  });
});
