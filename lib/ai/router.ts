import { factsOf, type Rest } from '@/lib/model/model-account';
import { diagnose } from './diagnose';
import { ModelFailure } from './failure';
import type { Service } from './service';

export interface Routed {
  model: string;
  /** Says why the first choice did not answer, where it did not. */
  fallback?: string;
}

/** A service with hundreds of models must not be sent one question hundreds of times. */
const MAX_ATTEMPTS = 12;

function describeRest({ model, why, said }: Rest): string {
  return `${model} ${why}${said ? ` (“${said.replace(/\.$/, '')}”)` : ''}`;
}

function noModelAnswered(rests: Rest[]): ModelFailure {
  const [next] = rests.filter(({ spent }) => spent === 'quota').sort((a, b) => a.until - b.until);
  if (next) {
    const time = new Date(next.until).toLocaleTimeString(undefined, { timeStyle: 'short' });
    const message = `Every model is resting. ${describeRest(next)}: try again at ${time}.`;
    return new ModelFailure('all-resting', message, next.until);
  }
  const passing = rests.find(({ until }) => until < Infinity);
  const cause = passing ?? rests.find(({ said }) => said) ?? rests[0];
  const remedy = passing ? 'Try again later.' : 'Test the key again in Settings.';
  return new ModelFailure('all-failed', `No model answered. ${cause ? `${describeRest(cause)}. ` : ''}${remedy}`);
}

/** Tries each model that is not resting until one answers, and rests those that ask for it. */
export async function route<Result extends object>(
  { account, rests }: Service,
  models: string[],
  attempt: (model: string) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result & Routed> {
  const resting = (await rests.list()).filter(({ until }) => until > Date.now());
  const passedOver: Rest[] = [];
  const priceOf = (model: string): number => factsOf(account, model).price ?? 0;
  let attempts = 0;
  for (const model of models) {
    // Credit that is too little for one model is too little for any at about its price.
    const isTooDear = (passed: Rest): boolean =>
      passed.spent === 'credit' && priceOf(model) > priceOf(passed.model) / 4;
    if (passedOver.some(isTooDear)) continue;
    let rest = resting.find((known) => known.model === model);
    if (!rest) {
      if (++attempts > MAX_ATTEMPTS) break;
      try {
        signal?.throwIfAborted();
        const result = await attempt(model);
        // A model that the key never had is no news, unless the user chose it or it has just given a reason.
        const missed = passedOver.find(
          (passed) =>
            passed.model === account.forcedModel ||
            passed.until < Infinity ||
            (passed.said && !resting.includes(passed)),
        );
        return { ...result, model, fallback: missed && `${describeRest(missed)}, so ${model} answered.` };
      } catch (error) {
        signal?.throwIfAborted();
        const diagnosis = diagnose(error, account);
        if (diagnosis instanceof ModelFailure) throw diagnosis;
        rest = { model, ...diagnosis };
        await rests.add(rest);
      }
    }
    passedOver.push(rest);
  }
  throw noModelAnswered(passedOver);
}
