/** Something ARGUS will not do, with a message that is written for the user. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
