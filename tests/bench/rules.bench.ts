// Random steps from every command, with the store's rules checked after each.
import 'fake-indexeddb/auto';
import '../support/web-locks';
import fc from 'fast-check';
import { ALL_WORK, randomSteps, workThrough } from '../support/random-work';

const STEPS = 100_000;

export async function run() {
  const figures = { steps: 0, refused: 0, broken: 0 };
  for (let seed = 1000; figures.steps < STEPS; seed += 1) {
    const [steps] = fc.sample(randomSteps(ALL_WORK, 120), { seed, numRuns: 1 });
    try {
      for await (const { isDone, broken } of workThrough(steps.slice(0, STEPS - figures.steps))) {
        figures.steps += 1;
        if (!isDone) figures.refused += 1;
        if (broken.length > 0) throw new Error(broken.join('; '));
      }
    } catch (error) {
      figures.broken += 1;
      console.error(`Seed ${seed}: ${error.message}`);
    }
  }
  return figures;
}
