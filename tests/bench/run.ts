// `npm run bench -- NAME [DIR]` runs tests/bench/NAME.bench.ts, whose `run` returns the figures.
import { readdirSync } from 'node:fs';

const SUFFIX = '.bench.ts';
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const [name, directory] = process.argv.slice(2);

if (!names.includes(name)) {
  console.error(`Usage: npm run bench -- NAME [DIR], where NAME is one of: ${names.join(', ')}`);
  process.exit(2);
}

const { run } = await import(`./${name}.bench.ts`);
console.log(JSON.stringify(await run(directory)));
process.exit(0);
