// What the import rules cannot say: they count a folder together with its subfolders, and know no names.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { groupBy } from '@/lib/model/group-by';

const ROOT = join(import.meta.dirname, '../..');
const sources = ['lib', 'components', 'native-host'].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => ({
      path: `${top}/${name.replaceAll('\\', '/')}`,
      text: readFileSync(join(ROOT, top, name), 'utf8'),
    })),
);

test('no folder is in a circle with its own subfolders', () => {
  const imported = new Map();
  for (const { path, text } of sources) {
    const folder = posix.dirname(path);
    const targets = [...text.matchAll(/(?:from |import\(?\s?|new URL\()'((?:@|\.\.?)\/[^']+)'/g)].map(([, name]) =>
      posix.dirname(name.startsWith('@/') ? name.slice(2) : posix.join(folder, name)),
    );
    imported.set(folder, new Set([...(imported.get(folder) ?? []), ...targets.filter((target) => target !== folder)]));
  }
  const isInCircle = (folder) => {
    const reached = new Set(imported.get(folder));
    for (const each of reached) for (const next of imported.get(each) ?? []) reached.add(next);
    return reached.has(folder);
  };
  expect(imported.get('lib/store')).toContain('lib/model');
  expect([...imported.keys()].filter(isInCircle)).toEqual([]);
});

test('each exported name has one meaning', () => {
  const exported = sources.flatMap(({ path, text }) => {
    const names = text.matchAll(/^export (?:async )?(?:function\*?|const|let|class|interface|type) (\w+)/gm);
    return [...new Set([...names].map(([, name]) => name))].map((name) => ({ name, path }));
  });
  expect(exported).toContainEqual({ name: 'commit', path: 'lib/store/commit.ts' });
  expect([...groupBy(exported, ({ name }) => name).values()].filter(({ length }) => length > 1)).toEqual([]);
});
