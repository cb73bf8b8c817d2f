import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_WORK, randomSteps, workThrough } from '../../support/random-work';

const done = new Set();

test.each([1, 2, 3, 4, 5, 6])('no run of commands, undos and restores breaks a rule (seed %i)', async (seed) => {
  const property = fc.asyncProperty(randomSteps(ALL_WORK, 40), async (steps) => {
    for await (const { name, isDone, broken } of workThrough(steps)) {
      if (isDone) done.add(name);
      expect(broken).toEqual([]);
    }
  });
  await fc.assert(property, { seed, numRuns: 50, endOnFailure: true });
});

test('those runs carried out every kind of step, and there is one for every command', () => {
  expect(Object.keys(ALL_WORK).filter((name) => !done.has(name))).toEqual([]);

  const read = (...path) => readFileSync(join(import.meta.dirname, '../../..', ...path), 'utf8');
  const commands = readdirSync(join(import.meta.dirname, '../../../lib'), { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => [
      ...read('lib', path).matchAll(/^export (?:function (\w+)\([^;]*?\)|const (\w+)): Command\b(?!(?:<\w+>)?\[)/gm),
    ])
    .map(([, name, constant]) => name ?? constant)
    // A restore is made of these.
    .filter((name) => name !== 'mergeStep');
  const drawn = read('tests/support/random-work.ts') + read('tests/support/library.ts');
  expect(commands.length).toBeGreaterThan(50);
  expect(commands.filter((name) => !new RegExp(`import \\{[^}]*\\b${name}\\b`).test(drawn))).toEqual([]);
});
