import { type Endpoint, serviceName } from '@/lib/model/model-account';
import { ModelFailure } from './failure';

/** A hosted model can think for a minute before its first word, and a local one may have to be loaded first. */
const SILENCE_MINUTES = { gemini: 2, anthropic: 2, compatible: 5 };

/** Ends work that is cancelled, or from which nothing is heard for too long. */
export async function withPatience<Result>(
  endpoint: Endpoint,
  cancel: AbortSignal | undefined,
  work: (signal: AbortSignal, heard: () => void) => Promise<Result>,
): Promise<Result> {
  const minutes = SILENCE_MINUTES[endpoint.provider];
  const ending = new AbortController();
  const signal = AbortSignal.any(cancel ? [cancel, ending.signal] : [ending.signal]);
  const message = `${serviceName(endpoint)} sent nothing for ${minutes} minutes. Try again, or choose another model.`;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => ending.abort(new ModelFailure('timed-out', message)), minutes * 60_000);
  };
  heard();
  try {
    return await work(signal, heard);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
