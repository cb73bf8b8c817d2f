import { proxy } from 'comlink';
import { offerUndo } from '@/components/library/perform';
import { openDialog } from '@/components/ui/Dialog';
import { withProgress } from '@/components/ui/progress';
import { tell } from '@/components/ui/Snackbar';
import { sendMessage } from '@/lib/browser/messages';
import { workerClient } from '@/lib/browser/worker-calls';
import { additionsOf } from '@/lib/exchange/jobs/additions';
import type { answerImport, FileSummary, ImportRequest, Preview } from '@/lib/exchange/jobs/import.worker';
import { newId } from '@/lib/model/ids';
import { undo } from '@/lib/store/history';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { ImportDialog } from './ImportDialog';
import { ImportedDialog } from './ImportedDialog';

type Ask = <Result>(request: ImportRequest, report?: (share: number) => void) => Promise<Result>;

const isPdf = async (file: File): Promise<boolean> => /^\s*%PDF-/.test(await file.slice(0, 1024).text());

function untilCancelled<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', reject);
    work.then(resolve, reject);
  });
}

/** An import that is cancelled or fails halfway is taken back whole. Gives its step of Undo otherwise. */
async function write(ask: Ask, stop: () => void): Promise<string | undefined> {
  const groupId = newId('step');
  let isWhole = false;
  try {
    await withProgress('Importing', async (report, signal) => {
      await untilCancelled(
        ask({ write: groupId }, (share) => signal.aborted || report(share)),
        signal,
      );
      isWhole = true;
    });
  } finally {
    stop();
    if (!isWhole) await undo(groupId);
    // Commits in a Worker do not wake the mirror.
    await sendMessage('libraryChanged').catch(() => undefined);
  }
  if (!isWhole) tell({ text: 'The import was cancelled, and nothing was added' });
  return isWhole ? groupId : undefined;
}

function announce(preview: Preview, groupId: string): void {
  const { unrated } = preview;
  const text = `Imported ${additionsOf(preview)[0] ?? 'details of what you had'}`;
  if (unrated > 0)
    openDialog(<ImportedDialog title={text} unrated={unrated} onLater={() => offerUndo(text, groupId)} />);
  else offerUndo(text, groupId);
}

/** Reads, previews and writes in a Worker, so that the screen answers whatever the file's size. */
export async function startImport(file: File): Promise<void> {
  const { call, stop } = workerClient<typeof answerImport>(
    () => new Worker(new URL('../../../lib/exchange/jobs/import.worker.ts', import.meta.url), { type: 'module' }),
  );
  const ask: Ask = (request, report = () => undefined) => call((answer) => answer(request, proxy(report))) as never;
  const read = await withProgress(`Reading ${file.name}`, async (report, signal) => {
    const pdf = (await isPdf(file))
      ? await (await import('@/lib/exchange/jobs/read-pdf-file')).readPdfFile(file, report)
      : undefined;
    return {
      keep: pdf?.keep,
      reading: await untilCancelled(ask<FileSummary>({ read: pdf?.imported ?? file }), signal),
    };
  }).catch((error: unknown) => {
    stop();
    throw new Refusal(`Nothing was imported from ${file.name}. ${messageOf(error).replace(/\.?$/, '.')}`);
  });
  if (!read) return stop();

  const { keep, reading } = read;
  async function finish(preview: Preview | undefined): Promise<void> {
    if (!preview) return stop();
    const groupId = await write(ask, stop);
    if (!groupId) return;
    announce(preview, groupId);
    await keep?.();
  }
  const plan = (intoSessionId?: string): Promise<Preview> => ask({ plan: { intoSessionId } });
  openDialog(<ImportDialog fileName={file.name} reading={reading} plan={plan} onEnd={finish} />);
}
