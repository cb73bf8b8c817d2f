// `npm test`: gets the programs that the tests drive, runs every check, and names what it had to leave out.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy } from '@/lib/model/group-by';
import { NEEDS } from '../tests/support/programs';
import { getTestPrograms } from './test-programs';

const isCi = !['', '0', 'false'].includes(process.env.CI ?? '');
const { browser, obstacles } = await getTestPrograms();

const folder = mkdtempSync(join(tmpdir(), 'argus-left-out-'));
const record = join(folder, 'left-out.jsonl');
writeFileSync(record, '');
const env = { ...process.env, ARGUS_BROWSER: browser, ARGUS_LEFT_OUT: isCi ? undefined : record };
const isPosix = NEEDS.posix.isMet();

const commands = [
  'npm run check',
  isPosix ? 'vitest run' : 'vitest run tests/unit',
  ...(browser ? ['playwright test'] : []),
];
const hasPassed = commands.every((command) => spawnSync(command, { env, shell: true, stdio: 'inherit' }).status === 0);

const lines = readFileSync(record, 'utf8').split('\n').filter(Boolean);
rmSync(folder, { recursive: true });
const leftOut: { key: keyof typeof NEEDS; test: string }[] = [
  ...(isPosix ? [] : [{ key: 'posix', test: 'every test in tests/host' }]),
  ...(browser ? [] : [{ key: 'chromium', test: 'every test in tests/page and tests/e2e' }]),
  ...lines.map((line) => JSON.parse(line)),
];
for (const [key, tests] of groupBy(leftOut, (each) => each.key)) {
  console.error(`\nLeft out, for want of ${NEEDS[key].name}:`);
  for (const { test } of tests) console.error(`  ${test}`);
}
if ((leftOut.length > 0 || !hasPassed) && obstacles.length > 0)
  console.error(`\nNot everything could be installed: ${obstacles.join('; ')}.`);
if (isCi && leftOut.length > 0) console.error('\nUnder CI no test may be left out.');
process.exit(hasPassed && !(isCi && leftOut.length > 0) ? 0 : 1);
