import { sendMessage } from '@/lib/browser/messages';
import type { Capture } from '@/lib/model/capture';

/** For a screen that has just saved captures: has the worker copy those of their pages that are still open. */
export function askForCopies(captures: Capture[], groupId?: string): void {
  const causes = captures.map((capture) => ({ ...capture, groupId }));
  sendMessage('copyPages', causes).catch(console.error);
}
