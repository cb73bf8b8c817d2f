import fc from 'fast-check';
import { expect, test } from 'vitest';
import { liveThrough, randomDays } from '../../support/random-sync';

test.each([1, 2, 3])(
  'whatever three computers do, and however the files arrive, they end with one library (seed %i)',
  async (seed) => {
    const property = fc.asyncProperty(randomDays(150), async (days) => {
      expect(await liveThrough(days)).toMatchObject({ diverged: [], lostTexts: [], doubled: [], brokenRules: [] });
    });
    await fc.assert(property, { seed, numRuns: 5, endOnFailure: true });
  },
);
