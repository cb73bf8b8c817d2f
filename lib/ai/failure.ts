import { Refusal } from '@/lib/text/refusal';

export type FailureKind =
  | 'no-key'
  | 'bad-key'
  | 'refused'
  | 'unreachable'
  | 'all-resting'
  | 'all-failed'
  | 'timed-out'
  | 'blocked'
  | 'malformed'
  | 'cut-short';

/** A call that gave no usable answer. Its message says what happened and what to try, and never holds the key. */
export class ModelFailure extends Refusal {
  constructor(
    readonly kind: FailureKind,
    message: string,
    /** Where every model is resting: when the first may be called again, in milliseconds. */
    readonly retryAt?: number,
  ) {
    super(message);
  }
}
