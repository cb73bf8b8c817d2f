import { fileURLToPath } from 'node:url';

const standIn = fileURLToPath(new URL('../lib/exchange/read/no-fetch.ts', import.meta.url));

/** Aliases that keep the HTTP clients of citation-js out of a build. */
export const WITHOUT_FETCH = { 'node-fetch': standIn, 'sync-fetch': standIn };
