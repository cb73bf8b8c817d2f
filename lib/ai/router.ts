import type { Rest } from '@/lib/model/model-account';
import { diagnose } from './diagnose';
import { ModelFailure } from './failure';
import type { Service } from './service';

export interface Routed {
  model: string;
  /** Says why the first choice did not answer, where it did not. */
  fallback?: string;
}

function everyModelRests(rests: Rest[]): ModelFailure {
  const [next] = rests.toSorted((a, b) => a.until - b.until);
  if (!next || !Number.isFinite(next.until)) {
    return new ModelFailure('all-resting', 'This key can use none of its models. Test it again in Settings.');
  }
  const time = new Date(next.until).toLocaleTimeString(undefined, { timeStyle: 'short' });
  return new ModelFailure('all-resting', `Every model is resting. ${next.model} ${next.why}: try again at ${time}.`);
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
  for (const model of models) {
    let rest = resting.find((known) => known.model === model);
    if (!rest) {
      try {
        signal?.throwIfAborted();
        const result = await attempt(model);
        // A model that the key never had is no news, unless the user chose it.
        const missed = passedOver.find((passed) => passed.model === account.forcedModel || passed.until < Infinity);
        return { ...result, model, fallback: missed && `${missed.model} ${missed.why}, so ${model} answered.` };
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
  throw everyModelRests(passedOver);
}
