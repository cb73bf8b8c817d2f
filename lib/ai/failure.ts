import { Refusal } from '@/lib/text/refusal';

export type FailureKind =
  | 'no-key'
  | 'bad-key'
  | 'refused'
  | 'unreachable'
  | 'all-resting'
  | 'timed-out'
  | 'blocked'
  | 'malformed'
  | 'cut-short';

/** A call that gave no usable answer. Its message says what happened and what to try, and never holds the key. */
export class ModelFailure extends Refusal {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}
