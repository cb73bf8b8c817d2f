import { messageOf, Refusal } from '@/lib/model/refusal';

type Reply<Result> = { progress: number } | { result: Result } | { failure: string };

/** Asks a Worker that `answerCalls`. The promise stays open if the Worker is terminated meanwhile. */
export function callWorker<Result>(
  worker: Worker,
  request: unknown,
  onProgress?: (share: number) => void,
): Promise<Result> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error('That could not be done. Your work is safe. Try again.'));
    port1.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
      if ('progress' in data) return onProgress?.(data.progress);
      port1.close();
      return 'result' in data ? resolve(data.result) : reject(new Refusal(data.failure));
    };
  });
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
