/** Takes the place of the two HTTP clients of citation-js in both builds. Reading a file needs no network. */
export default function noFetch(): never {
  throw new Error('An import never uses the network');
}

export const { Headers } = globalThis;
