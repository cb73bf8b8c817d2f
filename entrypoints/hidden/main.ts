// A page that nobody sees, for what the worker cannot do: parse markup, start a Worker, or make an address for a Blob.
// Each job's code is loaded when it is first asked for.
import { answerWorker } from '@/lib/browser/listen';
import { sendMessage } from '@/lib/browser/messages';
import { onCommit } from '@/lib/store/commit';

onCommit(() => void sendMessage('libraryChanged').catch(console.error));

answerWorker({
  makeBackup: async () => (await import('@/lib/sync/jobs/automatic-backup')).makeAutomaticBackup(),
  makeCopy: async (request) => (await import('@/lib/documents/web/jobs/make-copy')).makeCopy(request),
  readText: async (copy) => (await import('@/lib/documents/jobs/read-text')).readAndKeepText(copy),
  checkChatQuotations: async ({ pageKey, reading }) =>
    (await import('@/lib/critique/jobs/chat-quotations')).keepQuotingAnswers(
      pageKey,
      reading,
      new AbortController().signal,
    ),
  runCritique: async (request) => (await import('@/lib/critique/jobs/watch-critique')).critiqueForWatch(request),
});
