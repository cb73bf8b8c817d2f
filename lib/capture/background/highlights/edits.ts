import type { Browser } from 'wxt/browser';
import { answerPages } from '@/lib/browser/listen';
import type { HighlightEdit } from '@/lib/browser/messages';
import { panelIntent } from '@/lib/browser/panel-intent';
import { isPanelOpen } from '@/lib/browser/side-panel';
import { isOwnUrl, toTab } from '@/lib/browser/tabs';
import { deleteCaptures, setWeight } from '@/lib/capture/store/captures';
import { WEIGHT_WORDS } from '@/lib/model/weight';
import { commit } from '@/lib/store/commit';
import { getCapture } from '@/lib/store/queries/captures';
import { Refusal } from '@/lib/text/refusal';
import { sidesLine } from '../claim';
import { report } from '../hold';
import type { Outcome } from '../press';
import { enqueue } from '../queue';
import { frameOf } from './frame-captures';

type Sender = Browser.runtime.MessageSender;

/** A site can reach only the captures that are painted in the frame which asks. */
async function shows(sender: Sender, captureId: string): Promise<boolean> {
  if (isOwnUrl(sender.url)) return !!(await getCapture(captureId));
  return !!(await frameOf(sender))?.captures.some(({ id }) => id === captureId);
}

function undoable(groupId: string | undefined): Partial<Outcome> {
  return groupId ? { pageOffers: [{ does: 'undo', groupId }] } : {};
}

async function edit(captureId: string, change: HighlightEdit, sender: Sender): Promise<Outcome> {
  if (!(await shows(sender, captureId))) throw new Refusal('That quote is no longer in the library.');
  if (change === 'delete') {
    const { groupId } = await enqueue(() => commit(deleteCaptures([captureId])));
    return { title: 'Deleted', detail: 'It waits in the trash.', ...undoable(groupId) };
  }
  const { result: sides, groupId } = await enqueue(() => commit(setWeight([captureId], change)));
  const title = `${groupId ? 'Changed to' : 'Already saved as'} ${WEIGHT_WORDS[change]}`;
  return { title: title + sidesLine(sides), weight: change, ...undoable(groupId) };
}

export function answerHighlightEdits(): void {
  answerPages({
    editHighlight: ({ captureId, change }, sender) =>
      report(toTab(sender.tab), edit(captureId, change, sender), 'Nothing changed'),
    // Opening the panel would take the focus and reflow the page, so only one that is open goes to the card.
    async highlightClicked(captureId, sender) {
      if ((await isPanelOpen()) && (await shows(sender, captureId)))
        await panelIntent.set({ show: 'capture', captureId });
    },
  });
}
