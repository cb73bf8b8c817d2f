import { messageOf, Refusal } from '@/lib/text/refusal';

type Reply<Result> = { progress: number } | { result: Result } | { failure: string };

/** Asks a Worker that `answerCalls`. The promise stays open if the Worker is terminated meanwhile. */
export function callWorker<Result>(
  worker: Worker,
  request: unknown,
  onProgress?: (share: number) => void,
): Promise<Result> {
  const { port1, port2 } = new MessageChannel();
  const { promise, resolve, reject } = Promise.withResolvers<Result>();
  const fail = (): void => reject(new Error('That could not be done. Your work is safe. Try again.'));
  worker.addEventListener('error', fail);
  port1.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
    if ('progress' in data) onProgress?.(data.progress);
    else if ('result' in data) resolve(data.result);
    else reject(new Refusal(data.failure));
  };
  worker.postMessage(request, [port2]);
  return promise.finally(() => {
    worker.removeEventListener('error', fail);
    port1.close();
  });
}

/** Calls a Worker that starts at the first call and then stays. One that has failed is started anew. */
export function keptWorker(start: () => Worker): <Result>(request: unknown) => Promise<Result> {
  let worker: Worker | undefined;
  return (request) => {
    if (!worker) {
      worker = start();
      worker.onerror = () => {
        worker?.terminate();
        worker = undefined;
      };
    }
    return callWorker(worker, request);
  };
}

/** Calls a Worker that ends with its answer, or when the signal says so. */
export function callOnce<Result>(worker: Worker, request: unknown, signal?: AbortSignal): Promise<Result> {
  return new Promise<Result>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason));
    callWorker<Result>(worker, request).then(resolve, reject);
  }).finally(() => worker.terminate());
}

export function answerCalls<Request>(
  answer: (request: Request, report: (share: number) => void) => Promise<unknown>,
): void {
  addEventListener('message', ({ data, ports: [port] }) => {
    const reply = (message: Reply<unknown>): void => port?.postMessage(message);
    answer(data, (progress) => reply({ progress })).then(
      (result) => reply({ result }),
      (error) => reply({ failure: messageOf(error) }),
    );
  });
}
